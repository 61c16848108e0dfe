package commands

import (
	"encoding/json"
	"hash/crc32"
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func archiveCommands() []command {
	return []command{{
		name: "game export", summary: "Get the whole game as one JSON file", example: "/game export",
		gm:  true,
		run: exportGame,
	}, {
		name: "game import", summary: "Bring in an exported game; replacing one asks first", example: "/game import file:game.json",
		options: []option{fileOption("A file from /game export")},
		needs:   needsServer, gm: true,
		run: importGame,
	}, {
		name: "game replace", options: []option{text("with", "The checksum of the archive that was asked about").required().hush()},
		gm: true, unlisted: true,
		run: replaceGame,
	}, {
		name: "game delete", summary: "Delete the game for good; asks first", example: "/game delete",
		options: []option{sureOption()},
		gm:      true,
		run:     deleteGame,
	}}
}

func exportGame(c *call) (outcome, error) {
	archive, readLog := c.tx.Archive(c.Place.Channel), c.tx.Log()
	return outcome{later: func() ([]card.Card, error) {
		log, err := readLog(c.ctx)
		if err != nil {
			return nil, readFault(err)
		}
		data, err := archive.File(log, c.Caller.ID, MaxFileSize)
		if err != nil {
			return nil, readFault(err)
		}
		out, err := sendFile("The whole game, secrets and all", "/game import", card.File{Name: "game.json", Data: data})
		return out.cards, err
	}}, nil
}

func importGame(c *call) (outcome, error) {
	file, err := sheetfile.Text(c.File)
	if err != nil {
		return outcome{}, err
	}
	var archive game.Archive
	if err := json.Unmarshal([]byte(file), &archive); err != nil {
		return outcome{}, sheetfile.JSONError(file, err)
	}
	if err := c.service.cache.Vet(archive); err != nil {
		return outcome{}, err
	}
	if !c.tx.Exists() {
		c.create(c.systemNamed(oldschoolSystem), true) // the archive brings its own
	}
	if c.tx.Bare() {
		return c.restore(archive)
	}

	c.tx.SetAside(archive)
	replace := system.Tap{Label: "Replace the game", Command: "game replace", Options: map[string]string{"with": checksum(archive)}}
	return c.ask("Replace this game?", "Its characters, foes, fights and house rules give way to the file's. `/undo` brings them back.", replace)
}

// checksum tells an archive from another that was set aside after it.
func checksum(archive game.Archive) string {
	data, _ := json.Marshal(archive) // it came from JSON
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(data)), 36)
}

func replaceGame(c *call) (outcome, error) {
	archive, ok := c.tx.TakeAside(c.ctx)
	if !ok || checksum(archive) != c.values["with"] {
		return outcome{}, system.ErrStale
	}
	return c.restore(archive)
}

func (c *call) restore(archive game.Archive) (outcome, error) {
	c.tx.Import(archive, c.Place.Channel)
	characters := c.tx.Characters()
	var elsewhere []card.Text
	for _, fight := range c.tx.Fights() {
		if fight.Channel != c.Place.Channel {
			elsewhere = append(elsewhere, card.Textf("A fight waits in %s. It goes on there if that channel shares this game, and `/fight join` takes its characters out of it.", card.Channel(fight.Channel)))
		}
	}
	return outcome{announce: true, events: []encounter.Event{narration.Notice(func(view system.View) system.Passage {
		party := crowd.Name(crowd.Visible(view, characters))
		return system.Passage{Headline: "The game is imported", Lines: append([]card.Text{party}, elsewhere...)}
	})}}, nil
}

func deleteGame(c *call) (outcome, error) {
	if !c.flag("sure") {
		return c.confirm("Delete this game for good?", "Its characters, foes, house rules, log and secret rolls are erased, and no `/undo` brings them back. `/game export` makes a copy first.", "Delete the game")
	}
	c.tx.Erase()
	return shown(card.Card{To: card.ToChannel(), Title: "The game is deleted", Tone: card.Deadly})
}
