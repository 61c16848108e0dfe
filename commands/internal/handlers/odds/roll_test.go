package odds_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestOddsOfARoll(t *testing.T) {
	tests := []struct{ options, event, title, detail string }{
		{"dice:3d6", "mean=21/2 chance=", "10.5 on average for 3d6", "(21/2), from 3 to 18"},
		{"dice:0-2d6", "mean=-7/1", "-7 on average for 0-2d6", "from -12 to -2"},
		{"dice:4d6k3 at-least:15", "chance=25/108 estimate=false", "23.1% for 15 or more on 4d6k3", "k3 keeps the highest 3"},
		{"dice:1d6 at-least:0", "chance=1/1", "100% for 0 or more on 1d6", "3.5"},
		{"dice:1d6 at-least:7", "chance=0/1", "0% for 7 or more on 1d6", "3.5"},
		{"dice:10d6 at-least:60", "chance=1/60466176", "under 0.01% for 60 or more on 10d6", "exactly 1/60466176"},
		{"dice:10d6 at-least:11", "mean=35/1", "over 99.99% for 11 or more on 10d6", "exactly 60466175/60466176"},
		{"dice:1d6! at-least:100", "chance=0/1", "under 0.01% for 100 or more on 1d6!", "after 8 explosions"},
		{"dice:1d20+5>=15", "chance=11/20", "55% to succeed on 1d20+5>=15", "exactly 11/20"},
		{"dice:1d6 versus:1d4", "chance=7/12", "58.3% that 1d6 beats 1d4", "Ties 16.7% · loses 25%"},
		{"dice:1000d1000 at-least:1", "estimate=true", "About 100% for 1 or more on 1000d1000", "within 1.1 points"},
	}
	g := playtest.New(t)
	for _, test := range tests {
		reply := g.Do("/odds roll " + test.options)
		g.WantEvents(reply, "odds "+test.event)
		g.WantSeen("alice", reply, test.detail)
		answer := reply.Cards[0]
		if got := answer.Title.Bare(); got != test.title || len(reply.Cards) != 1 {
			t.Errorf("%s: %d cards, titled %q; want %q", test.options, len(reply.Cards), got, test.title)
		}
		if _, err := png.DecodeConfig(bytes.NewReader(answer.Files[0].Data)); err != nil || answer.Files[0].Name != "odds.png" {
			t.Errorf("%s: %s: %v", test.options, answer.Files[0].Name, err)
		}
	}
}

func TestOddsOfARollLeaveEverythingAlone(t *testing.T) {
	g := playtest.New(t)
	r := g.Request("/odds roll dice:1000d1000")
	r.Place.Guild, r.Faces = "", []int{4, 2}
	reply := g.Service.Run(t.Context(), r)
	if reply.Refusal != "" || reply.DiceUsed != 0 || len(reply.FacesLeft) != 2 {
		t.Errorf("in a DM: refusal %q, %d dice used, %v left", reply.Refusal, reply.DiceUsed, reply.FacesLeft)
	}
	if lane := g.Service.Lane(g.Request("/odds roll dice:1d6")); lane != "" {
		t.Errorf("it waits in the lane %q", lane)
	}
	if got, want := g.Do("/roll dice:1d1000000").Cards[0].Title, playtest.New(t).Do("/roll dice:1d1000000").Cards[0].Title; got != want {
		t.Errorf("the next roll is %s, and without the odds %s", got, want)
	}
	g.WantUnseen("alice", g.Do("/odds roll dice:p 1d20+7"))
}

func TestOddsOfLongRollsFitACard(t *testing.T) {
	long := "1d6![" + strings.Repeat("_", 490) + "]"
	if files := playtest.New(t).Do("/odds roll dice:" + long + " versus:" + long).Cards[0].Files; len(files) != 1 {
		t.Errorf("%d files, want only the chart", len(files))
	}
}

func TestOddsOfARollAreRefused(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	g.Refused("/odds roll dice:6 4d6kh3", "one roll at a time")
	g.Refused("/odds roll dice:6/(1d6-1)", "divides by zero")
	g.Refused("/odds roll dice:1d6 at-least:3 versus:1d4", "not both")
	g.WantSeen("gm", g.Refused("/odds roll dice:1d6 versus:1d4xyz", "in versus"), "1d4 👉 xyz")
}

func TestARollAgainstItsLikeIsDescribedOnce(t *testing.T) {
	words := playtest.New(t).Do("/odds roll dice:1d6! versus:1d6!").Cards[0].Words()
	for _, said := range []string{"averages", "explosions"} {
		if strings.Count(words, said) != 1 {
			t.Errorf("want %q once in %q", said, words)
		}
	}
}
