package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/intake"
	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// An unstatedFoe is what a foe's export holds besides its line.
type unstatedFoe struct {
	// Name is set if an earlier release saved it under another name than its line now gives.
	Name string `json:"name,omitempty"`
}

func exportFoes(c *call.Call) (call.Outcome, error) {
	var rows []sheetfile.Row
	for _, foe := range c.Tx.SavedFoes() {
		row := sheetfile.Row{Line: foe.Line}
		if read, _ := c.System().Heading(foe.Line); read != foe.Name {
			row.Unstated, _ = system.Pack(unstatedFoe{foe.Name}) // a string always has its JSON
		}
		rows = append(rows, row)
	}
	return export(c, "foe", rows)
}

func importFoes(c *call.Call) (call.Outcome, error) {
	rows, err := sheetfile.Foes(c.File, game.MaxSavedFoes)
	if err != nil {
		return call.Outcome{}, err
	}
	if err := intake.EnsureGame(c, "", firstLines(rows)...); err != nil {
		return call.Outcome{}, err
	}
	in := foeImport{c: c, first: map[string]string{}}
	take := in.read
	if in.isExport(rows) {
		take = in.takeBack
	} else {
		for _, row := range rows { // paid first, so that a refusal is quick
			c.Env.Budget.Spend(readingWork(row.Line))
		}
	}
	if err := eachRow(rows, take); err != nil {
		return call.Outcome{}, err
	}
	out, err := save(c, in.saved, in.samples)
	if err != nil {
		return out, err
	}
	if in.unread > 0 {
		unread := card.Textf("-# Saved as exported, and not shown: %s. `/foe show` gives each line.", encounter.Count(in.unread, "foe"))
		out.Cards[0].Lines = slices.Insert(out.Cards[0].Lines, 0, unread)
	}
	out.Cards[0] = report(out.Cards[0], rows)
	return out, nil
}

// A foeImport gathers the foes of one file.
type foeImport struct {
	c       *call.Call
	saved   []game.SavedFoe
	samples crowd.Crowd
	// first has the row of each folded name.
	first map[string]string

	// The rest is for an export. headings has those of each line, and namesakes
	// counts the lines that are read as each folded name.
	headings      map[string]heading
	namesakes     map[string]int
	spent, unread int
}

type heading struct{ read, written string }

func (in *foeImport) add(row sheetfile.Row, foe game.SavedFoe) error {
	if where, twice := in.first[names.Fold(foe.Name)]; twice {
		return fmt.Errorf("%s is in %s too, and a saved foe needs a name of its own", foe.Name, where)
	}
	in.saved, in.first[names.Fold(foe.Name)] = append(in.saved, foe), row.Where
	return nil
}

// read takes a row that must read whole, under the name that it gives. A saved foe
// is its line, so that name must be one that a line can start with.
func (in *foeImport) read(row sheetfile.Row) error {
	foe, sample, err := readFoe(in.c, row.Line)
	if err == nil {
		in.samples = append(in.samples, sample)
		return cmp.Or(row.CheckName(foe.Name), in.add(row, foe))
	}
	if items, numbered := row.Numbered(); numbered {
		if _, _, err = readFoe(in.c, "Someone: "+items); err == nil {
			const cure = "change the name, or move the number to a column called count"
			err = fmt.Errorf("the name %q starts with a number, which would be taken for a count: %s", row.Name, cure)
		}
	}
	return err
}

// isExport reports whether rows could be an export for this game's system. Text has
// nothing to mark it as one, but its layout and that it is in order of name.
func (in *foeImport) isExport(rows []sheetfile.Row) bool {
	if slices.ContainsFunc(rows, func(row sheetfile.Row) bool { return row.Layout == sheetfile.Foreign }) ||
		intake.CheckDialect(in.c, firstLines(rows)...) != nil {
		return false
	}
	in.headings, in.namesakes = map[string]heading{}, map[string]int{}
	marked := slices.ContainsFunc(rows, func(row sheetfile.Row) bool { return row.Layout == sheetfile.Exported })
	last := ""
	for _, row := range rows {
		in.c.Env.Budget.Spend(1)
		read, written := in.c.System().Heading(row.Line)
		in.headings[row.Line] = heading{read, written}
		in.namesakes[names.Fold(read)]++
		places := []string{firstLetters(read), firstLetters(written), firstLetters(strings.TrimLeft(row.Line, "0123456789 "))}
		if places[1] == "" {
			continue // where a sign or a digit sorts says little
		}
		if places = slices.DeleteFunc(places, func(place string) bool { return place < last }); len(places) > 0 {
			last = slices.Min(places)
		} else if !marked {
			return false
		}
	}
	return true
}

// firstLetters is as much of a name as any release surely sorted it by.
func firstLetters(name string) string {
	name = names.Fold(name)
	return name[:strings.IndexFunc(name+" ", func(r rune) bool { return !unicode.IsLetter(r) })]
}

// takeBack takes a row of an export. Its line was read when it was saved, perhaps
// by an earlier release, and is read again whenever it is called up. So items that
// clash now do not refuse it, and a large file is read only as far as is quick.
func (in *foeImport) takeBack(row sheetfile.Row) error {
	const enoughToRead = call.CommandWork / 4
	foe, err := in.named(row)
	if err != nil {
		return err
	}
	if in.spent += readingWork(row.Line); in.spent > enoughToRead && foe.Name != "" {
		in.unread++
		foe.Line = strings.Join(strings.Fields(foe.Line), " ")
		return in.add(row, foe)
	}
	in.c.Env.Budget.Spend(readingWork(row.Line))
	sample, err := intake.SampleSaved(in.c, foe)
	switch {
	case err != nil:
		return err
	case sample == nil:
		in.spent += 2 * readingWork(row.Line) // its items were tried one by one
	default:
		in.samples = append(in.samples, sample)
		if foe.Name == "" || row.Unstated == nil && foe.Name == in.headings[row.Line].read && in.namesakes[names.Fold(foe.Name)] == 1 {
			foe.Name = sample.Self().Name // the whole line has the last word
		}
	}
	foe.Line = intake.Settled(in.c, foe.Line)
	return in.add(row, foe)
}

// named returns a row's foe under the name that it was saved by. Lines that are now
// read as one name were saved under the names that they have in writing.
func (in *foeImport) named(row sheetfile.Row) (game.SavedFoe, error) {
	kept, err := system.Unpack[unstatedFoe](row.Unstated)
	if err != nil {
		return game.SavedFoe{}, damaged(err)
	}
	if utf8.RuneCountInString(row.Line) > game.MaxSavedLine || utf8.RuneCountInString(kept.Name) > call.MaxName {
		return game.SavedFoe{}, errors.New("a stat line can be at most 2,000 characters, and a name 64")
	}
	h := in.headings[row.Line]
	if h.read == "" || in.namesakes[names.Fold(h.read)] > 1 {
		return game.SavedFoe{Name: cmp.Or(kept.Name, h.written, h.read), Line: row.Line}, nil
	}
	return game.SavedFoe{Name: cmp.Or(kept.Name, h.read), Line: row.Line}, nil
}
