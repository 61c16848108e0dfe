package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// Import replaces the campaign with a vetted archive's, as one change that can
// be undone. The fight of the channel that it was exported in comes to here.
func (t *Tx) Import(archive Archive, here id.Channel) {
	// Its fights take numbers that no control or tracker has seen.
	offset, highest := t.ledger().LastFight, 0
	moved := archive.move(here)

	t.clear(archivedKinds()...)
	t.unpack(archive, moved)
	for _, fight := range t.Fights() {
		highest = max(highest, fight.Number)
		fight.Number, fight.Move, fight.Dormant = fight.Number+offset, 0, fight.Channel != here
	}
	for _, entry := range archive.Log[max(0, len(archive.Log)-MaxLog):] {
		highest = max(highest, entry.Fight)
		if entry.Fight > 0 {
			entry.Fight += offset
		}
		entry.Channel, entry.Public, entry.Full = moved(entry.Channel), defused(entry.Public), defused(entry.Full)
		t.Append(entry)
	}
	t.ledger().LastFight += highest
	for _, m := range t.Everyone() {
		t.ledger().LastID = max(t.ledger().LastID, m.Self().ID)
	}
}

// move returns where each of the archive's channels now is. Its own and here
// change places, so that two fights never meet in one.
func (a Archive) move(here id.Channel) func(id.Channel) id.Channel {
	return func(channel id.Channel) id.Channel {
		switch channel {
		case a.Channel:
			return here
		case here:
			return a.Channel
		}
		return channel
	}
}

func (t *Tx) unpack(archive Archive, moved func(id.Channel) id.Channel) {
	for name, data := range archive.Records {
		k := parseKey(name)
		if k.kind == kindFight || k.kind == kindLeavers {
			k.name = string(moved(id.Channel(k.name)))
		}
		data, err := Upgrade(k.kind, archive.Format, data)
		var compact bytes.Buffer
		if err == nil {
			err = json.Compact(&compact, data)
		}
		if !slices.Contains(archivedKinds(), k.kind) {
			err = errors.New("an archive has no such record")
		}
		t.fail(k, err)
		t.overwrite(k, compact.Bytes())
	}
}

// defused keeps the headlines of a logged text, and makes all else in it plain:
// a file can say anything.
func defused(text card.Text) card.Text {
	var lines []card.Text
	for line := range strings.SplitSeq(string(text), "\n") {
		plain := card.Plain(card.Text(line).Bare())
		if _, ok := Headline(card.Text(line)); ok {
			plain = "**" + plain + "**"
		}
		lines = append(lines, plain)
	}
	return card.Join(lines, "\n")
}

// Vet refuses an archive that is damaged, or that holds what no command could
// have made.
func (c *Cache) Vet(archive Archive) (err error) {
	if err := archive.check(); err != nil {
		return err
	}
	defer func() {
		if recover() != nil {
			err = errors.New("the rules cannot play it")
		}
		if err != nil {
			err = fmt.Errorf("that file is damaged, and nothing was imported: %w", err)
		}
	}()
	t := newTx(c, &game{records: records{}}, dice.NewRandom([32]byte{}), nil)
	t.unpack(archive, archive.move(archive.Channel))
	if t.System() == nil {
		return errors.New("it names no system")
	}
	if len(t.names(kindCharacter)) > MaxCharacters || len(t.names(kindSaved)) > MaxSavedFoes {
		return errors.New("it has more characters or saved foes than a game can")
	}
	t.Clock()
	for _, check := range []func() error{t.Err, t.vetMembers, t.vetFights, t.vetSaved, t.Err} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) vetMembers() error {
	const maxNumberedName = 70
	for _, family := range []Kind{kindCharacter, kindExtra} {
		for _, name := range t.names(family) {
			k := key{family, name}
			m := t.member(k)
			self := *m.Self()
			if t.err != nil {
				return t.err
			}
			if self.ID < 1 || memberKey(family, self.ID) != k || t.Member(self.ID) != m || checkName(self.Name) != nil ||
				utf8.RuneCountInString(self.Name) > maxNumberedName || self.Side != encounter.Party && self.Side != encounter.Foes {
				return fmt.Errorf("record %s has a bad ID, name or side", k)
			}
			// A sheet is within the rules' limits if its stat line can be read.
			*m.Self() = encounter.Combatant{Name: "Someone", Side: self.Side}
			_, err := t.System().Read(t.System().StatLine(m), 1, self.Side, t.dice)
			if *m.Self() = self; err != nil {
				return fmt.Errorf("%s: %w", self.Name, err)
			}
		}
	}
	return nil
}

func (t *Tx) vetFights() error {
	fighting := map[encounter.ID]bool{}
	for _, f := range t.Fights() {
		if len(f.Roster) != len(f.IDs) || len(f.IDs) > encounter.MaxCombatants || f.Number < 1 || f.Scene.Turn().Round < 1 {
			return errors.New("a fight has a bad roster, number or round")
		}
		for _, who := range f.IDs {
			if fighting[who] {
				return errors.New("someone is in a fight twice")
			}
			fighting[who] = true
		}
		f.Scene.Board(system.View{GM: true})
		f.Scene.Prompt(system.View{GM: true})
	}
	for _, name := range t.names(kindLeavers) {
		t.Leavers(id.Channel(name))
	}
	return nil
}

func (t *Tx) vetSaved() error {
	for _, name := range t.names(kindSaved) {
		if foe, ok := t.SavedFoe(name); !ok || names.Fold(foe.Name) != name {
			return errors.New("a saved foe is filed under another name")
		}
	}
	return nil
}
