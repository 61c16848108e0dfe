package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// recordWork is the price of a record. Reading its stat line has none, since that
// would refuse the export of a large game: the size of a file bounds it.
const recordWork = 50

var errUnplayable = errors.New("the rules cannot play it")

// Vet refuses an archive that is damaged, or that holds what no command could
// have made, and upgrades any other. Its work is counted on the source, if that is a [dice.Meter].
func (c *Cache) Vet(archive *Archive, source dice.Source) (err error) {
	if err := archive.check(); err != nil {
		return err
	}
	defer func() {
		switch value := recover().(type) {
		case nil:
		case dice.Halt:
			panic(value)
		default:
			err = errUnplayable
		}
		if err != nil {
			err = fmt.Errorf("that file is damaged, and nothing was imported: %w", err)
		}
	}()
	dice.Spend(source, recordWork*len(archive.Records))
	bringsReadings := archive.Format == Format
	if err := c.upgradeArchive(archive); err != nil {
		return err
	}
	t := newTx(c, &game{records: records{}}, source, nil)
	t.unpack(*archive, archive.move(archive.Channel))
	if t.System() == nil {
		return errNoSystem
	}
	if len(t.names(kindCharacter)) > MaxCharacters || len(t.names(kindSaved)) > MaxSavedFoes {
		return errors.New("it has more characters or saved foes than a game can")
	}
	t.Clock()
	for _, check := range []func() error{t.Err, t.vetMembers, t.vetFights, t.vetSaved, t.vetMemorial, t.Err} {
		if err := check(); err != nil {
			return err
		}
	}
	if bringsReadings {
		return t.vetReadings(archive)
	}
	return nil
}

// vetReadings leaves an archive only the readings that are sound.
func (t *Tx) vetReadings(archive *Archive) (err error) {
	reader := FoeReader{Rules: t.System()}
	for _, name := range t.names(kindSaved) {
		dice.Spend(t.dice, 1)
		foe, _ := t.SavedFoe(name)
		archive.Records[key{kindSaved, name}.String()], err = json.Marshal(reader.Vetted(foe))
		if err != nil {
			return err
		}
	}
	return nil
}

const maxNumberedName, maxSheet = 70, 64 << 10

func badName(name string) bool {
	return checkName(name) != nil || utf8.RuneCountInString(name) > maxNumberedName
}

func (t *Tx) vetMembers() error {
	sound := map[string]bool{}
	for _, family := range []Kind{kindCharacter, kindExtra} {
		for _, name := range t.names(family) {
			k := key{family, name}
			m := t.member(k)
			self := *m.Self()
			if t.err != nil {
				return t.err
			}
			if self.ID < 1 || memberKey(family, self.ID) != k || t.Member(self.ID) != m || badName(self.Name) || badSide(self.Side) {
				return fmt.Errorf("record %s has a bad ID, name or side", k)
			}
			if err := t.vetUnlike(sound, m, t.raw(k)); err != nil {
				return err
			}
		}
	}
	return nil
}

// VetEffects refuses effects from a file that no command or rule could have put on.
func VetEffects(self *encounter.Combatant) error {
	const mostModifier, mostRounds = 1000, 1<<31 - 1
	if len(self.Effects) > MaxEffects {
		return fmt.Errorf("%s has more effects than a sheet can", self.Name)
	}
	for _, e := range self.Effects {
		modifiers := []int{e.Attack, e.Defense, e.RangedDefense, e.Damage, e.Save, e.Initiative, e.Morale, e.Amount}
		tooLong := func(word string) bool { return utf8.RuneCountInString(word) > maxNumberedName }
		if e.Name == "" || slices.ContainsFunc([]string{e.Name, e.Kind, e.Trait, e.Element}, tooLong) ||
			slices.Min(modifiers) < -mostModifier || slices.Max(modifiers) > mostModifier || e.Rounds < 0 || e.Rounds > mostRounds ||
			!slices.Contains([]encounter.Condition{"", encounter.Helpless, encounter.Fled}, e.Condition) {
			return fmt.Errorf("%s has an effect whose name, condition or figures no effect can have", self.Name)
		}
	}
	return nil
}

func (t *Tx) vetSheet(m encounter.Member, data json.RawMessage) error {
	return t.vetUnlike(map[string]bool{}, m, data)
}

// vetUnlike vets a sheet. Most are copies, so it reads no stat line that is known
// to be sound, and adds to those.
func (t *Tx) vetUnlike(sound map[string]bool, m encounter.Member, data json.RawMessage) error {
	dice.Spend(t.dice, 1)
	self := *m.Self()
	if len(data) > maxSheet {
		return fmt.Errorf("%s has more effects or notes than a sheet can", self.Name)
	}
	if err := VetEffects(&self); err != nil {
		return err
	}
	if err := t.System().VetReadings(m); err != nil {
		return fmt.Errorf("%s: %w", self.Name, err)
	}
	line := figuresOf(t.System(), m)
	if sound[string(self.Side)+line] {
		return nil
	}
	if _, _, err := t.System().Review(line, 1, self.Side, t.dice); err != nil {
		return fmt.Errorf("%s: %w", self.Name, err)
	}
	sound[string(self.Side)+line] = true
	return nil
}

// figuresOf is someone's stat line without their name and notes. A sheet is within the
// rules' limits if that can be read.
func figuresOf(rules system.System, m encounter.Member) string {
	self := *m.Self()
	defer func() { *m.Self() = self }()
	*m.Self() = encounter.Combatant{Name: standIn, Side: self.Side}
	return rules.StatLine(m)
}

func (t *Tx) vetFights() error {
	const maxFight = 1 << 20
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
		if len(t.raw(fightKey(f.Channel))) > maxFight {
			return errors.New("a fight holds more than one can")
		}
		f.Scene.Board(system.View{GM: true})
		f.Scene.Prompt(system.View{GM: true})
		if err := t.vetVeils(f.Veils, f.Roster); err != nil {
			return err
		}
	}
	for _, name := range t.names(kindLeavers) {
		t.Leavers(id.Channel(name))
	}
	return t.vetVeils(*t.offstageVeils(), t.Characters())
}

// trimOrders keeps of a file's orders what /orders set could have left: they are for
// a player's character in the fight, in words that the rules have. Any other word
// could not be carried out, and would give way to a plain attack.
func (t *Tx) trimOrders(f *Fight) {
	for who, orders := range f.Orders {
		m := t.Member(who)
		if !f.Has(m) || m.Self().Player == "" {
			delete(f.Orders, who)
			continue
		}
		orders.Weapon = among(t.System().Suggest("weapon", m), orders.Weapon)
		orders.Maneuver = among(t.System().Suggest("maneuver", nil), orders.Maneuver)
		orders.Spell = among(t.System().Castable(m), orders.Spell)
		f.Orders[who] = orders
	}
}

func among(known []string, word string) string {
	if slices.Contains(known, word) {
		return word
	}
	return ""
}

func (t *Tx) vetSaved() error {
	for _, name := range t.names(kindSaved) {
		if foe, ok := t.SavedFoe(name); !ok || names.Fold(foe.Name) != name || utf8.RuneCountInString(foe.Line) > MaxSavedLine {
			return errors.New("a saved foe is too long, or is filed under another name")
		}
	}
	return nil
}
