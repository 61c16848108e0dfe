package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"fleshwound/commands/id"
	"fleshwound/rules/encounter"
)

// A Veil is someone as players last saw them. It stands for them in [Tx.Seen] from
// a secret blow until that is revealed, something public touches them, or time passes.
type Veil struct {
	Sheet    json.RawMessage `json:"sheet"`
	Standing bool            `json:"standing"`
	// Blows are the secret changes behind it, by the game's count of changes.
	Blows []int64 `json:"blows"`
	// Seemings are what those of them that players rolled seemed to do, oldest first.
	Seemings []seeming `json:"seemings,omitempty"`
}

// A seeming is what a player's secret roll did to a sheet, in the game as they knew it.
type seeming struct {
	Blow int64 `json:"blow"`
	// Player is who knows of it before it is revealed, if anyone does.
	Player id.User `json:"player,omitempty"`
	// Change is a JSON merge patch.
	Change json.RawMessage `json:"change"`
}

// after returns a veil's sheet with those of its seemings that a test is true of.
func (t *Tx) after(veil Veil, known func(seeming) bool) json.RawMessage {
	sheet := veil.Sheet
	for _, s := range veil.Seemings {
		if known(s) {
			sheet = t.patched(sheet, s.Change)
		}
	}
	return sheet
}

// patched changes a sheet, and returns it in the very bytes that its system would write.
func (t *Tx) patched(sheet, change json.RawMessage) json.RawMessage {
	sheet, err := jsonpatch.MergePatch(sheet, change)
	t.fail(key{kind: kindVeils}, err)
	return t.sheetOf(t.readSheet(sheet))
}

func (t *Tx) changeFrom(was json.RawMessage, m encounter.Member) json.RawMessage {
	change, err := jsonpatch.CreateMergePatch(was, t.sheetOf(m))
	t.fail(key{kind: kindVeils}, err)
	return change
}

// Veils are those of one fight, or of the characters who are in none.
type Veils = map[encounter.ID]Veil

// sheets are members' records.
type sheets map[key]json.RawMessage

func (f *Fight) seemsStanding(m encounter.Member) bool {
	if veil, ok := f.Veils[m.Self().ID]; ok {
		return veil.Standing
	}
	return encounter.Standing(m)
}

func (t *Tx) offstageVeils() *Veils { return open[Veils](t, key{kind: kindVeils}) }

// veilsOver returns where someone's veil is kept, to read or change.
func (t *Tx) veilsOver(m encounter.Member) *Veils {
	if f := t.FightOf(m); f != nil {
		return &f.Veils
	}
	return t.offstageVeils()
}

// veils returns them all. There are seldom any, so it decodes no record that has none.
func (t *Tx) veils() (all Veils) {
	add := func(some Veils) {
		if len(some) > 0 && all == nil {
			all = Veils{}
		}
		maps.Copy(all, some)
	}
	if t.has(key{kind: kindVeils}) {
		add(*t.offstageVeils())
	}
	for _, name := range t.names(kindFight) {
		k := key{kindFight, name}
		f, opened := t.copies[k].(*Fight)
		if !opened && bytes.Contains(t.raw(k), []byte(`"veils"`)) {
			f = &Fight{}
			t.decode(k, t.raw(k), f)
		}
		if f != nil {
			add(f.Veils)
		}
	}
	return all
}

// HasVeils reports whether players have yet to learn of a change to anyone.
func (t *Tx) HasVeils() bool { return t.veils() != nil }

// Veiled reports whether players have yet to learn of a change to someone.
func (t *Tx) Veiled(who encounter.ID) bool { return t.veils()[who].Sheet != nil }

// Disguised lists those whose sheets in a copy are not the real ones.
func (t *Tx) Disguised() (all []encounter.ID) {
	for k := range t.disguised {
		who, _ := strconv.Atoi(k.name) // memberKey wrote it
		all = append(all, encounter.ID(who))
	}
	slices.Sort(all)
	return all
}

func (t *Tx) lastSeen(player id.User) sheets {
	seen := sheets{}
	for who, veil := range t.veils() {
		if m := t.Member(who); m != nil {
			seen[t.keyOf(m)] = t.after(veil, func(s seeming) bool { return player != "" && s.Player == player })
		}
	}
	return seen
}

func (t *Tx) keyOf(m encounter.Member) key {
	if t.IsCharacter(m) {
		return memberKey(kindCharacter, m.Self().ID)
	}
	return memberKey(kindExtra, m.Self().ID)
}

func (t *Tx) sheetOf(m encounter.Member) json.RawMessage {
	data, err := json.Marshal(m)
	t.fail(t.keyOf(m), err)
	return data
}

func (t *Tx) readSheet(data json.RawMessage) encounter.Member {
	m := t.System().Blank()
	t.decode(key{kind: kindVeils}, data, m)
	return m
}

// before returns someone's committed record, if this transaction has changed it.
func (t *Tx) before(m encounter.Member) json.RawMessage {
	if was := t.game.records.get(t.keyOf(m)); !bytes.Equal(was, t.sheetOf(m)) {
		return was
	}
	return nil
}

// SetSheet makes someone's sheet what it is in a copy of the game. Whatever was
// opened before must be opened again.
func (t *Tx) SetSheet(m encounter.Member) {
	c := t.Copy(t.dice)
	c.overwrite(t.keyOf(m), t.sheetOf(m))
	t.Take(c)
}

// vetVeils holds the sheets that stand for some members to the same limits as the real ones.
func (t *Tx) vetVeils(figures *survey, veils Veils, among []encounter.Member) error {
	for who, veil := range veils {
		sheets := []json.RawMessage{veil.Sheet}
		for _, s := range veil.Seemings {
			sheets = append(sheets, t.patched(veil.Sheet, s.Change))
		}
		for _, sheet := range sheets {
			seen := t.readSheet(sheet)
			self := seen.Self()
			if !slices.Contains(idsOf(among), who) || self.ID != who || badName(self.Name) || self.Side != t.Member(who).Self().Side {
				return errors.New("it keeps a secret about someone who is not there")
			}
			if err := t.vetSheet(figures, seen, sheet); err != nil {
				return err
			}
		}
	}
	return nil
}
