package console_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"fleshwound/bot/internal/console"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

const flowScript = "/attack\n.press Pick\n.press Weapon\n.press Ogre\n.press Part\n.press Ogre\n.press Pick"

func flow() *table {
	live := func(number int64, title card.Text, labels ...string) card.Card {
		return card.Card{To: card.ToChannel(), Game: "g", Live: number, Title: title, Ping: []id.User{"ann"}, Rows: buttons(string(title)+":", labels...)}
	}
	trackers := []wire.Tracker{{Channel: "table", Card: card.Card{Title: "Round"}}}
	second := live(2, "Second", "Part")
	second.Content, second.Fields = card.Command("fight end"), []card.Field{{Name: "Chart", Value: "Dead", Apart: true}, {Name: "Foes", Value: "None"}}
	return &table{replies: []wire.Reply{
		{Cards: []card.Card{live(1, "First", "Pick")}, Trackers: trackers},
		{Cards: []card.Card{{Title: "Picker", Rows: buttons("", "Weapon")}}, Edits: []wire.Edit{{Channel: "table", Card: live(1, "Changed", "Pick")}}},
		{Cards: []card.Card{{Title: "Targets", Rows: buttons("", "Ogre")}}, Spent: true},
		{
			Cards: []card.Card{{Title: "Hush", Quiet: true}, second}, Spent: true, Trackers: trackers,
			Edits: []wire.Edit{{Channel: "table", Card: live(1, "Over", "Part"), Final: true}},
		},
	}}
}

func TestEditsInJSON(t *testing.T) {
	s := flow()
	got := s.play(t, flowScript)
	holds(t, got[0], `"pings":["ann"]},{"to":"channel","text":"Round","controls":[],"files":[],"pings":[],"tracker":"table"}`)
	holds(t, got[2], `"text":"Targets","controls":["Ogre"],"files":[],"pings":[],"edit":true}`)
	holds(t, got[3], `"messages":[{"to":"channel","text":"/fight end\nSecond`)
	holds(t, got[3], `"text":"Over","controls":["Part"],"files":[],"pings":[],"edit":true},{"to":"channel","text":"Round","controls":[],"files":[],"pings":[],"edit":true,`)
	same(t, 5, len(s.requests)) // the picker and the first card's old button are gone
	same(t, "Second:Part", s.requests[4].Control)
}

func TestEditsForAPerson(t *testing.T) {
	var out bytes.Buffer
	loop := console.Loop{Session: console.New(flow(), specs, ""), Printer: console.Cards{Out: &out}, Faults: io.Discard}
	if err := loop.Play(t.Context(), strings.NewReader(flowScript)); err != nil {
		t.Fatal(err)
	}
	holds(t, out.String(), "┃ Edited in #table\n┃ Changed\n")
	holds(t, out.String(), "┃ /fight end\n┃ Second\n┃ Foes\n┃ None\n┃ Chart\n┃ Dead\n")
	same(t, false, strings.Contains(out.String(), "Over") || strings.Contains(out.String(), "Hush"))
}
