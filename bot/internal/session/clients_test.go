package session

import (
	"fmt"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

func TestAFormHasSeveralInputsOfOneLineOrMany(t *testing.T) {
	f := start(t, Timing{}, func(r wire.Request) wire.Reply {
		if r.Control != "" {
			read := fmt.Sprintf("%q %q %d", r.Options["name"], strings.Fields(r.Options["gear"]), len(r.Options))
			return replying(card.Card{Lines: []card.Text{card.Plain(read)}})
		}
		return wire.Reply{Form: &card.Form{ID: "form", Title: "Sheet", Inputs: []card.Input{
			{Option: "name", Label: "Name", Hint: "As the table knows them", OneLine: true}, {Option: "gear", Label: "Gear"}, {Option: "notes", Label: "Notes"},
		}}}
	})
	opened := f.User("ann").Type("/say")
	if name, gear := opened.Form.Labels[0], opened.Form.Labels[1]; name.Component.Style != testdiscord.OneLine ||
		name.Description != "As the table knows them" || gear.Component.Style != testdiscord.Paragraph {
		t.Errorf("the form is %+v", opened.Form)
	}
	if got := card.Text(opened.Submit("Brom", "axe\nhelm", "").Text()).Bare(); got != `"Brom" ["axe" "helm"] 2` {
		t.Errorf("it came back as %s", got)
	}
}

func TestACallerHasTheirNameHereAndTheirRightToThreads(t *testing.T) {
	callers := make(chan wire.Caller, 1)
	f := start(t, Timing{}, func(r wire.Request) wire.Reply { callers <- r.Caller; return replying(private("ok")) })
	ann := f.User("ann")
	ann.SetNickname("Annie")
	ann.Grant(testdiscord.ManageThreads)
	ann.Type("/say")
	if got := <-callers; got != (wire.Caller{ID: id.User(ann.ID), ManagesThreads: true, Name: "Annie"}) {
		t.Errorf("the caller is %+v", got)
	}
}

func TestSuggestionsHaveALimitOfTheirOwn(t *testing.T) {
	f := start(t, Timing{}, func(wire.Request) wire.Reply { return replying(private("ran")) })
	ann := f.User("ann")
	given := 0
	for given <= 10*typingLimit && len(ann.Complete("/say what:gob")) > 0 {
		given++
	}
	if given < typingLimit || given > 10*typingLimit {
		t.Errorf("%d lists were given, want %d in a window", given, typingLimit)
	}
	if len(f.User("bob").Complete("/say what:gob")) == 0 || !strings.Contains(ann.Type("/say").Text(), "ran") {
		t.Error("the limit reached another person, or a command")
	}
}

func TestFilesShareTheirRoom(t *testing.T) {
	for name, c := range map[string]struct {
		size, users, servers, want int
	}{
		"one person's small files": {smallFile, 1, 99, fileLimit / 4},
		"one server's small files": {smallFile, 99, 1, fileLimit / 2},
		"everyone's small files":   {smallFile, 99, 99, fileLimit},
		"one person's large files": {wire.MaxFileSize, 1, 99, 1},
		"one server's large files": {wire.MaxFileSize, 99, 1, 2},
		"everyone's large files":   {wire.MaxFileSize, 99, 99, 4},
	} {
		var room files
		for n := range 2 * fileLimit {
			room.take(&claim{user: id.User(fmt.Sprint(n % c.users)), server: id.Guild(fmt.Sprint(n % c.servers))}, c.size)
		}
		if len(room.claims) != c.want {
			t.Errorf("%s: %d are in hand, want %d", name, len(room.claims), c.want)
		}
		if room.take(&claim{user: "other", server: "other"}, smallFile) != (c.want < fileLimit) {
			t.Errorf("%s: wrong about a stranger's small file", name)
		}
	}
}
