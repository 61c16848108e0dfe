package sheets

import (
	"cmp"
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/foes"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

func fileCommands() []call.Command {
	file := call.File("Stat lines (.txt), CSV or JSON")
	format := call.Choice("format", "The kind of file; by default txt, a stat line each", sheetfile.Formats()...)
	return []call.Command{{
		Name: "character import", Summary: "Add characters from a file: all its rows, or none", Example: "/character import file:party.csv",
		Options: []call.Option{file},
		Needs:   call.NeedsServer,
		Run:     importCharacters,
	}, {
		Name: "character export", Summary: "Get the characters as a file", Example: "/character export format:csv",
		Options: []call.Option{format},
		Looks:   call.Always,
		Run:     exportCharacters,
	}, {
		Name: "foe import", Summary: "Save foes from a file: all its rows, or none", Example: "/foe import file:foes.txt",
		Options: []call.Option{file},
		Needs:   call.NeedsServer, GM: true,
		Run: importFoes,
	}, {
		Name: "foe export", Summary: "Get the saved foes as a file", Example: "/foe export",
		Options: []call.Option{format},
		GM:      true,
		Run:     exportFoes,
	}}
}

// eachRow reads the call's file, sees that there is a game for it, and stops
// at the first row that is refused.
func eachRow(c *call.Call, limit int, do func(sheetfile.Row) error) error {
	rows, err := sheetfile.Read(c.File, limit)
	if err != nil {
		return err
	}
	const enoughToTell = 20
	var lines []string
	for _, row := range rows[:min(len(rows), enoughToTell)] {
		lines = append(lines, card.Shorten(row.Line, call.MaxStatLine))
	}
	if err := c.EnsureGame("", lines...); err != nil {
		return err
	}
	for _, row := range rows {
		if err := do(row); err != nil {
			return fmt.Errorf("nothing was imported. %s: %w", system.Capital(row.Where), err)
		}
	}
	return nil
}

func importCharacters(c *call.Call) (call.Outcome, error) {
	if err := mayAddCharacters(c); err != nil {
		return call.Outcome{}, err
	}
	var added crowd.Crowd
	err := eachRow(c, game.MaxCharacters, func(row sheetfile.Row) error {
		player := id.User(row.Player)
		if player != "" && player != c.Caller.ID {
			if !c.CouldBeUser(player) {
				return errors.New("a player is given by their Discord user ID, as in an export: or leave that empty, and use /character edit afterward")
			}
			if err := c.RequireGM("give a character to someone else"); err != nil {
				return err
			}
		}
		copies, err := enlist(c, row.Line, player)
		added = append(added, copies...)
		return err
	})
	if err != nil {
		return call.Outcome{}, err
	}
	return call.Outcome{Events: []encounter.Event{enlisted(added)}, Cards: []card.Card{foes.Readings(c, "Imported", added)}}, nil
}

func importFoes(c *call.Call) (call.Outcome, error) {
	var saved []game.SavedFoe
	var samples crowd.Crowd
	first := map[string]string{}
	err := eachRow(c, game.MaxSavedFoes, func(row sheetfile.Row) error {
		foe, sample, err := readFoe(c, row.Line)
		if err != nil {
			return err
		}
		if where, twice := first[names.Fold(foe.Name)]; twice {
			return fmt.Errorf("%s is in %s too, and a saved foe needs a name of its own", foe.Name, where)
		}
		saved, samples, first[names.Fold(foe.Name)] = append(saved, foe), append(samples, sample), row.Where
		return nil
	})
	if err != nil {
		return call.Outcome{}, err
	}
	return save(c, saved, samples)
}

func exportCharacters(c *call.Call) (call.Outcome, error) {
	var rows []sheetfile.Row
	for _, m := range c.Characters() {
		rows = append(rows, sheetfile.Row{Line: c.System().StatLine(m), Player: m.Self().Player})
	}
	return export(c, "character", rows)
}

func exportFoes(c *call.Call) (call.Outcome, error) {
	var rows []sheetfile.Row
	for _, foe := range c.Tx.SavedFoes() {
		rows = append(rows, sheetfile.Row{Line: foe.Line})
	}
	return export(c, "foe", rows)
}

func export(c *call.Call, noun string, rows []sheetfile.Row) (call.Outcome, error) {
	if rows == nil {
		return call.Outcome{}, fmt.Errorf("this game has no %ss to export", noun)
	}
	format := cmp.Or(c.Options["format"], sheetfile.Formats()[0])
	data, err := sheetfile.Write(rows, format)
	if err != nil {
		return call.Outcome{}, err
	}
	return call.SendFile(card.Plain(encounter.Count(len(rows), noun)), "/"+noun+" import", card.File{Name: noun + "s." + format, Data: data})
}
