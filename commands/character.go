package commands

import (
	"errors"
	"fmt"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func characterCommands() []command {
	player := ofKind(UserOption, "player", "Who plays them").forGM()
	return []command{{
		name: "character add", summary: "Add a character from a stat line; with none, opens a form",
		example: "/character add stats:Brom: Fighter 3, hp 14, STR 16, chain, shield, helm, rapier",
		options: []option{text("stats", "Name, a colon, then items split by commas").upTo(maxStatLine).hush(), player},
		needs:   needsServer,
		looks:   asksForForm,
		run:     addCharacter,
	}, {
		name: "character edit", summary: "Change only what the line names", example: "/character edit who:Brom stats:hp 9, no helm",
		options: []option{
			whoOption("Whose sheet").required(),
			text("stats", "What changes, such as hp 9, no helm, flesh 0; with none, opens a form").upTo(maxStatLine).hush(),
			player,
		},
		looks: func(r Request) bool { return asksForForm(r) && r.Options["player"] == "" },
		run:   editCharacter,
	}, {
		name: "character show", summary: "Show a sheet", example: "/character show who:Brom",
		options: []option{text("who", "Whose sheet; by default your own").from(suggestSheets)},
		looks:   always,
		run:     showCharacter,
	}, {
		name: "character list", summary: "List the characters", example: "/character list",
		looks: always,
		run:   listCharacters,
	}, {
		name: "character remove", summary: "Remove a character from the game", example: "/character remove who:Brom",
		options: []option{whoOption("Who goes").required()},
		run:     removeCharacter,
	}}
}

func asksForForm(r Request) bool { return strings.TrimSpace(r.Options["stats"]) == "" }

// statForm asks for the option stats. Its answer repeats the command, with
// the options that are kept.
func (c *call) statForm(title string, example func(system.About) string, kept map[string]string) (outcome, error) {
	if c.Control != "" {
		return outcome{}, errors.New("the form was empty")
	}
	tap := system.Tap{Command: c.command.name, Options: kept}
	o, _ := c.command.option("stats")
	input := card.Input{Option: "stats", Label: "Stat line", Placeholder: example(c.borrow(oldschoolSystem).About()), MaxLength: min(o.Max, 4000)}
	return outcome{form: &card.Form{ID: c.control(tap, nil).ID, Title: card.Shorten(title, 45), Inputs: []card.Input{input}}}, nil
}

func addCharacter(c *call) (outcome, error) {
	if err := c.mayAddCharacters(); err != nil {
		return outcome{}, err
	}
	if !c.has("stats") {
		return c.statForm("Add a character", func(about system.About) string { return about.Character }, map[string]string{"player": c.values["player"]})
	}
	if err := c.ensureGame("", c.values["stats"]); err != nil {
		return outcome{}, err
	}
	added, err := c.enlist(c.values["stats"], id.User(c.values["player"]))
	if err != nil {
		return outcome{}, err
	}
	sheet := c.sheetCard(added[0])
	if c.fight() != nil {
		join := system.Tap{Label: "Join the fight", Command: "fight join", Options: map[string]string{"who": system.Handle(added[0].Self().ID)}, Lasts: system.ThisFight}
		sheet.Rows = []card.Row{c.buttons(join)}
	}
	return outcome{events: []encounter.Event{enlisted(added)}, cards: []card.Card{sheet}}, nil
}

func enlisted(added crowd.Crowd) encounter.Event {
	return narration.SayOfAll(added, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " joins", " join") + " the party"
	})
}

func (c *call) mayAddCharacters() error {
	if c.tx.Exists() && c.system().Book().Value("joining") == "gm" {
		return c.requireGM("add characters to this game")
	}
	return nil
}

// enlist adds the characters of one stat line. With no player they are the
// caller's.
func (c *call) enlist(line string, player id.User) (crowd.Crowd, error) {
	copies, err := c.read(line, 0, encounter.Party, c.dice)
	if err != nil {
		return nil, err
	}
	if copies[0].Self().Hidden {
		if err := c.requireGM("hide someone"); err != nil {
			return nil, err
		}
	}
	if len(copies) > 1 {
		game.Number(copies, crowd.Visible(c.view(), c.tx.Everyone()))
	}
	if player == "" {
		player = c.Caller.ID
	}
	for _, m := range copies {
		m.Self().Player = string(player)
		if err := c.tx.AddCharacter(m); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

func removeCharacter(c *call) (outcome, error) {
	members, err := c.pick("who", c.present(), c.tx.IsCharacter)
	if err == nil {
		err = c.requireOwn(members...)
	}
	if err != nil {
		return outcome{}, err
	}
	events := []encounter.Event{narration.SayOfAll(members, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " leaves", " leave") + " the party"
	})}
	for _, m := range members {
		if !c.tx.IsCharacter(m) {
			return outcome{}, fmt.Errorf("%s is only in this fight: use /fight remove", m.Self().Name)
		}
		events = append(events, c.tx.RemoveCharacter(m)...)
	}
	return told(events, nil)
}
