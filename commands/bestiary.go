package commands

import (
	"errors"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func foeCommands() []command {
	return []command{{
		name: "foe save", summary: "Save foes to call up by name; with no stats, opens a form",
		example: "/foe save stats:Goblin: AC 6, HD 1-1, Att 1 x spear (1d6), ML 7",
		options: []option{text("stats", "Stat lines, split by |").hush()},
		needs:   needsServer, gm: true,
		looks: asksForForm,
		run:   saveFoes,
	}, {
		name: "foe list", summary: "List the saved foes", example: "/foe list",
		gm:  true,
		run: listFoes,
	}, {
		name: "foe remove", summary: "Remove a saved foe", example: "/foe remove name:Goblin",
		options: []option{text("name", "Which one").required().hush().from(suggestSaved)},
		gm:      true,
		run:     removeFoe,
	}}
}

func saveFoes(c *call) (outcome, error) {
	if !c.has("stats") {
		return c.statForm("Save foes", func(about system.About) string { return about.Foes }, nil)
	}
	if err := c.ensureGame("", c.values["stats"]); err != nil {
		return outcome{}, err
	}
	var saved []game.SavedFoe
	var samples crowd.Crowd
	for _, line := range entriesOf(c.values["stats"]) {
		foe, sample, err := c.readFoe(line)
		if err != nil {
			return outcome{}, err
		}
		saved, samples = append(saved, foe), append(samples, sample)
	}
	if saved == nil {
		return outcome{}, errors.New("there is no stat line in that")
	}
	return c.save(saved, samples)
}

// save puts foes in the bestiary, and shows the GM a sample of each.
func (c *call) save(foes []game.SavedFoe, samples crowd.Crowd) (outcome, error) {
	readings := c.readings("Saved "+crowd.Name(samples), samples)
	readings.Lines = append(readings.Lines, card.Textf("-# Each is shown as one made from its line. Call them up by name, as in %s", card.Code("/fight start foes:3 "+foes[0].Name)))
	return outcome{events: []encounter.Event{narration.SayToGM(readings.Title)}, cards: []card.Card{readings}}, c.tx.SaveFoes(foes)
}

// readFoe checks a line for the bestiary by making one from it, on dice that
// count for nothing.
func (c *call) readFoe(line string) (game.SavedFoe, encounter.Member, error) {
	copies, err := c.read(line, 0, encounter.Foes, c.service.dice)
	if err != nil {
		return game.SavedFoe{}, nil, err
	}
	return game.SavedFoe{Name: copies[0].Self().Name, Line: strings.Join(strings.Fields(line), " ")}, copies[0], nil
}

func listFoes(c *call) (outcome, error) {
	saved := c.tx.SavedFoes()
	if saved == nil {
		return shown(card.Card{Title: "No saved foes", Lines: []card.Text{"Add some with `/foe save` or `/foe import`."}, Tone: card.Secret})
	}
	list := card.Card{Title: card.Plain(encounter.Count(len(saved), "saved foe")), Tone: card.Secret}
	for _, foe := range saved {
		list.Lines = append(list.Lines, card.Code(foe.Line))
	}
	if list.Body().Len() > card.MaxBody {
		list.Files = []card.File{{Name: "foes.txt", Data: []byte(list.Body().Bare() + "\n")}}
		list.Lines = []card.Text{card.Plain(card.Shorten(strings.Join(c.savedNames(), ", "), card.MaxBody/2)), "-# The file has every stat line."}
	}
	return shown(list)
}

func removeFoe(c *call) (outcome, error) {
	foe, err := c.savedFoe(c.values["name"])
	if err != nil {
		return outcome{}, err
	}
	c.tx.RemoveFoe(foe)
	return told([]encounter.Event{narration.SayToGM(card.Textf("Removed the saved foe %s", foe.Name))}, nil)
}

func suggestSaved(c *call, typed string) []Suggestion {
	if !c.isGM() {
		return nil
	}
	return matching(typed, c.savedNames())
}
