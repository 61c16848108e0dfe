package commands

import (
	"cmp"
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

func fileCommands() []command {
	file := fileOption("Stat lines (.txt), CSV or JSON")
	format := choice("format", "The kind of file; by default txt, a stat line each", sheetfile.Formats()...)
	return []command{{
		name: "character import", summary: "Add characters from a file: all its rows, or none", example: "/character import file:party.csv",
		options: []option{file},
		needs:   needsServer,
		run:     importCharacters,
	}, {
		name: "character export", summary: "Get the characters as a file", example: "/character export format:csv",
		options: []option{format},
		looks:   always,
		run:     exportCharacters,
	}, {
		name: "foe import", summary: "Save foes from a file: all its rows, or none", example: "/foe import file:foes.txt",
		options: []option{file},
		needs:   needsServer, gm: true,
		run: importFoes,
	}, {
		name: "foe export", summary: "Get the saved foes as a file", example: "/foe export",
		options: []option{format},
		gm:      true,
		run:     exportFoes,
	}}
}

func fileOption(summary string) option { return ofKind(FileOption, "file", summary).required().hush() }

// eachRow reads the call's file, sees that there is a game for it, and stops
// at the first row that is refused.
func (c *call) eachRow(limit int, do func(sheetfile.Row) error) error {
	rows, err := sheetfile.Read(c.File, limit)
	if err != nil {
		return err
	}
	const enoughToTell = 20
	var lines []string
	for _, row := range rows[:min(len(rows), enoughToTell)] {
		lines = append(lines, card.Shorten(row.Line, maxStatLine))
	}
	if err := c.ensureGame("", lines...); err != nil {
		return err
	}
	for _, row := range rows {
		if err := do(row); err != nil {
			return fmt.Errorf("nothing was imported. %s: %w", system.Capital(row.Where), err)
		}
	}
	return nil
}

func importCharacters(c *call) (outcome, error) {
	if err := c.mayAddCharacters(); err != nil {
		return outcome{}, err
	}
	var added crowd.Crowd
	err := c.eachRow(game.MaxCharacters, func(row sheetfile.Row) error {
		player := id.User(row.Player)
		if player != "" && player != c.Caller.ID {
			if !c.couldBeUser(player) {
				return errors.New("a player is given by their Discord user ID, as in an export: or leave that empty, and use /character edit afterward")
			}
			if err := c.requireGM("give a character to someone else"); err != nil {
				return err
			}
		}
		copies, err := c.enlist(row.Line, player)
		added = append(added, copies...)
		return err
	})
	if err != nil {
		return outcome{}, err
	}
	return outcome{events: []encounter.Event{enlisted(added)}, cards: []card.Card{c.readings("Imported", added)}}, nil
}

func importFoes(c *call) (outcome, error) {
	var saved []game.SavedFoe
	var samples crowd.Crowd
	first := map[string]string{}
	err := c.eachRow(game.MaxSavedFoes, func(row sheetfile.Row) error {
		foe, sample, err := c.readFoe(row.Line)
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
		return outcome{}, err
	}
	return c.save(saved, samples)
}

func exportCharacters(c *call) (outcome, error) {
	var rows []sheetfile.Row
	for _, m := range c.characters() {
		rows = append(rows, sheetfile.Row{Line: c.system().StatLine(m), Player: m.Self().Player})
	}
	return c.export("character", rows)
}

func exportFoes(c *call) (outcome, error) {
	var rows []sheetfile.Row
	for _, foe := range c.tx.SavedFoes() {
		rows = append(rows, sheetfile.Row{Line: foe.Line})
	}
	return c.export("foe", rows)
}

func (c *call) export(noun string, rows []sheetfile.Row) (outcome, error) {
	if rows == nil {
		return outcome{}, fmt.Errorf("this game has no %ss to export", noun)
	}
	format := cmp.Or(c.values["format"], sheetfile.Formats()[0])
	data, err := sheetfile.Write(rows, format)
	if err != nil {
		return outcome{}, err
	}
	return sendFile(card.Plain(encounter.Count(len(rows), noun)), "/"+noun+" import", card.File{Name: noun + "s." + format, Data: data})
}

// sendFile gives the caller an export, and says what takes it back.
func sendFile(title card.Text, importer string, file card.File) (outcome, error) {
	if len(file.Data) > MaxFileSize {
		return outcome{}, errors.New("that would be over 8 MiB, the most that can be imported again: remove some saved foes first")
	}
	return shown(card.Card{Title: title, Lines: []card.Text{card.Code(importer) + " takes this file back."}, Files: []card.File{file}})
}
