package rest

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/id"
)

func connect(t *testing.T) (*testdiscord.Server, *Client) {
	discord := testdiscord.New(t)
	client, err := New(testdiscord.Token, discord.URL)
	if err != nil {
		t.Fatal(err)
	}
	return discord, client
}

// spoil gives the next n requests a fault, and returns the count of all requests.
func spoil(discord *testdiscord.Server, n int32, fault testdiscord.Fault) *atomic.Int32 {
	seen := new(atomic.Int32)
	discord.Intercept(func(*http.Request) testdiscord.Fault {
		if seen.Add(1) > n {
			return testdiscord.Fault{}
		}
		return fault
	})
	return seen
}

func TestPostRetriesAreBoundedAndNeverDouble(t *testing.T) {
	for name, c := range map[string]struct {
		fault           testdiscord.Fault
		times, requests int32
		posts           int
	}{
		"a 502 after it landed": {testdiscord.Fault{Status: 502, Applied: true}, 1, 2, 1},
		"a short 429":           {testdiscord.Fault{Status: 429, RetryAfter: time.Millisecond}, 2, 3, 1},
		"endless 429s":          {testdiscord.Fault{Status: 429, RetryAfter: time.Millisecond}, 99, attempts, 0},
		"a long 429":            {testdiscord.Fault{Status: 429, RetryAfter: time.Hour}, 1, 1, 0},
		"a 403":                 {testdiscord.Fault{Status: 403}, 1, 1, 0},
	} {
		discord, client := connect(t)
		table := discord.Channel("table")
		seen := spoil(discord, c.times, c.fault)
		err := client.Post(t.Context(), id.Channel(table.ID), Message{Content: "hello"})
		if posts := len(table.Messages()); posts != c.posts || seen.Load() != c.requests || (err == nil) != (c.posts == 1) {
			t.Errorf("%s: %d posts from %d requests, error %v; want %d from %d", name, posts, seen.Load(), err, c.posts, c.requests)
		}
	}
}

func TestOnlyCallbacksAreRepeated(t *testing.T) {
	discord, client := connect(t)
	sent := discord.User("ann").Raw(2, "{}")
	i := Interaction{ID: id.Interaction(sent.ID), Application: testdiscord.Application, Token: sent.Token}

	spoil(discord, 1, testdiscord.Fault{Status: 500, Applied: true})
	if err := client.Answer(t.Context(), i, Message{Content: "first"}); err != nil || len(discord.TakeViolations()) != 1 {
		t.Errorf("an answer that landed, and was refused when repeated: %v", err)
	}
	seen := spoil(discord, 1, testdiscord.Fault{Status: 500, Applied: true})
	if err := client.FollowUp(t.Context(), i, Message{Content: "second"}); err == nil || Refused(err) || seen.Load() != 1 {
		t.Errorf("a follow-up was sent %d times, with error %v", seen.Load(), err)
	}

	discord.Intercept(func(*http.Request) testdiscord.Fault { panic(http.ErrAbortHandler) })
	if err := client.FollowUp(t.Context(), i, Message{Content: "third"}); err == nil || strings.Contains(err.Error(), sent.Token) {
		t.Errorf("a broken connection gave %v, want an error without the token", err)
	}
}

func TestHeadersCloseARouteBeforeA429(t *testing.T) {
	discord, client := connect(t)
	discord.LimitRates()
	table := id.Channel(discord.Channel("table").ID)
	for post := 1; post <= 5; post++ {
		err := client.Post(t.Context(), table, Message{Content: "hello"})
		if closed := len(client.pace.spent) > 0; err != nil || closed != (post == 5) {
			t.Errorf("after post %d of 5: closed %t, error %v", post, closed, err)
		}
	}
}

func TestDownloadIsCapped(t *testing.T) {
	discord, client := connect(t)
	address := discord.URL + "/api/v9/gateway"
	whole, err := client.Download(t.Context(), address, 1000)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.Download(t.Context(), address, len(whole)); err != nil {
		t.Errorf("a file of just the limit: %v", err)
	}
	if _, err := client.Download(t.Context(), address, len(whole)-1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a file over the limit: %v", err)
	}
}
