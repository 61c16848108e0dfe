package sheets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/foes"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func characterCommands() []call.Command {
	player := call.OfKind(call.UserOption, "player", "Who plays them").ForGM()
	return []call.Command{{
		Name: "character add", Summary: "Add a character from a stat line; with none, opens a form",
		Example: "/character add stats:Brom: Fighter 3, hp 14, STR 16, chain, shield, helm, rapier",
		Options: []call.Option{call.Text("stats", "Name, a colon, then items split by commas").UpTo(call.MaxStatLine).Secret(), player},
		Needs:   call.NeedsServer,
		Looks:   asksForForm,
		Run:     addCharacter,
	}, {
		Name: "character edit", Summary: "Change only what the line names", Example: "/character edit who:Brom stats:hp 9, no helm",
		Options: []call.Option{
			call.Who("Whose sheet").Required(),
			call.Text("stats", "What changes, such as hp 9, no helm, flesh 0; with none, opens a form").UpTo(call.MaxStatLine).Secret(),
			player,
		},
		Looks: func(given system.Options) bool { return asksForForm(given) && given["player"] == "" },
		Run:   editCharacter,
	}, {
		Name: "character show", Summary: "Show a sheet", Example: "/character show who:Brom",
		Options: []call.Option{call.Text("who", "Whose sheet; by default your own").From(suggestSheets)},
		Looks:   call.Always,
		Run:     showCharacter,
	}, {
		Name: "character list", Summary: "List the characters", Example: "/character list",
		Looks: call.Always,
		Run:   listCharacters,
	}, {
		Name: "character remove", Summary: "Remove a character from the game", Example: "/character remove who:Brom",
		Options: []call.Option{call.Who("Who goes").Required()},
		Run:     removeCharacter,
	}}
}

func asksForForm(given system.Options) bool { return strings.TrimSpace(given["stats"]) == "" }

// statForm asks for the option stats. Its answer repeats the command, with
// the options that are kept.
func statForm(c *call.Call, title string, example func(system.About) string, kept map[string]string) (call.Outcome, error) {
	if c.Control != "" {
		return call.Outcome{}, errors.New("the form was empty")
	}
	tap := system.Tap{Command: c.Command.Name, Options: kept}
	o, _ := c.Command.Option("stats")
	input := card.Input{Option: "stats", Label: "Stat line", Placeholder: example(c.Examples()), MaxLength: min(o.Max, 4000)}
	return call.Outcome{Form: &card.Form{ID: c.ControlFor(tap, nil).ID, Title: card.Shorten(title, 45), Inputs: []card.Input{input}}}, nil
}

func addCharacter(c *call.Call) (call.Outcome, error) {
	if err := mayAddCharacters(c); err != nil {
		return call.Outcome{}, err
	}
	if !c.Has("stats") {
		return statForm(c, "Add a character", func(about system.About) string { return about.Character }, map[string]string{"player": c.Options["player"]})
	}
	if err := c.EnsureGame("", c.Options["stats"]); err != nil {
		return call.Outcome{}, err
	}
	blocks := characterBlocks(c, c.Options["stats"])
	var added crowd.Crowd
	for _, block := range blocks {
		copies, err := enlist(c, block, id.User(c.Options["player"]))
		if err != nil {
			return call.Outcome{}, err
		}
		added = append(added, copies...)
	}
	if len(blocks) > 1 {
		return call.Outcome{Events: []encounter.Event{enlisted(added)}, Cards: []card.Card{foes.Readings(c, "How they were read", added)}}, nil
	}
	sheet := Card(c, added[0])
	if c.Fight() != nil {
		join := system.Tap{Label: "Join the fight", Command: "fight join", Options: map[string]string{"who": system.Handle(added[0].Self().ID)}, Lasts: system.ThisFight}
		sheet.Rows = []card.Row{c.Buttons(join)}
	}
	return call.Outcome{Events: []encounter.Event{enlisted(added)}, Cards: []card.Card{sheet}}, nil
}

// characterBlocks splits a paste into sheets. If a part has no figures of its
// own, the paste is one sheet, with a bar in a name or a note.
func characterBlocks(c *call.Call, paste string) []string {
	blocks := c.Blocks(paste)
	if len(blocks) < 2 || slices.ContainsFunc(blocks, func(block string) bool { return c.System().Claims(block) == 0 }) {
		return []string{paste}
	}
	return blocks
}

func enlisted(added crowd.Crowd) encounter.Event {
	return narration.SayOfAll(added, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " joins", " join") + " the party"
	})
}

func mayAddCharacters(c *call.Call) error {
	if c.Tx.Exists() && c.System().Book().Value("joining") == "gm" {
		return c.RequireGM("add characters to this game")
	}
	return nil
}

// enlist adds the characters of one stat line. With no player they are the
// caller's.
func enlist(c *call.Call, line string, player id.User) (crowd.Crowd, error) {
	copies, err := c.ReadStats(line, 0, encounter.Party, c.Dice)
	if err != nil {
		return nil, err
	}
	if copies[0].Self().Hidden {
		if err := c.RequireGM("hide someone"); err != nil {
			return nil, err
		}
	}
	if len(copies) > 1 {
		game.Number(copies, crowd.Visible(c.View(), c.Tx.Everyone()))
	}
	if player == "" {
		player = c.Caller.ID
	}
	for _, m := range copies {
		m.Self().Player = string(player)
		if err := c.Tx.AddCharacter(m); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

func removeCharacter(c *call.Call) (call.Outcome, error) {
	members, err := c.Pick("who", c.Present(), c.Tx.IsCharacter)
	if err == nil {
		err = c.RequireOwn(members...)
	}
	if err != nil {
		return call.Outcome{}, err
	}
	events := []encounter.Event{narration.SayOfAll(members, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " leaves", " leave") + " the party"
	})}
	for _, m := range members {
		if !c.Tx.IsCharacter(m) {
			return call.Outcome{}, fmt.Errorf("%s is only in this fight: use /fight remove", m.Self().Name)
		}
		events = append(events, c.Tx.RemoveCharacter(m)...)
	}
	return call.Told(events, nil)
}
