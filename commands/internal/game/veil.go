package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/rules/encounter"
)

// A Veil is someone as players last saw them. It stands for them in [Tx.Seen] from
// a secret blow until that is revealed, something public touches them, or time passes.
type Veil struct {
	Sheet json.RawMessage `json:"sheet"`
	// Own is the sheet as its player knows it, after secret rolls of their own.
	Own      json.RawMessage `json:"own,omitempty"`
	Standing bool            `json:"standing"`
	// Blows are the secret changes behind it, by the game's count of changes.
	Blows []int64 `json:"blows"`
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
		all = append(all, t.member(k).Self().ID)
	}
	slices.Sort(all)
	return all
}

func (t *Tx) lastSeen(player id.User) sheets {
	seen := sheets{}
	for who, veil := range t.veils() {
		switch m := t.Member(who); {
		case m == nil:
		case veil.Own != nil && player != "" && m.Self().Player == string(player):
			seen[t.keyOf(m)] = veil.Own
		default:
			seen[t.keyOf(m)] = veil.Sheet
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

// DrawVeils veils those whom this transaction has changed in secret.
func (t *Tx) DrawVeils() {
	for _, k := range slices.Collect(maps.Keys(t.written)) {
		if (k.kind == kindCharacter || k.kind == kindExtra) && t.has(k) {
			t.member(k)
		}
	}
	for _, held := range slices.Collect(maps.Values(t.copies)) {
		m, isSheet := held.(encounter.Member)
		if !isSheet || t.before(m) == nil || !t.IsCharacter(m) && t.FightOf(m) == nil {
			continue
		}
		veils := t.veilsOver(m)
		veil, veiled := (*veils)[m.Self().ID]
		if !veiled {
			was := t.before(m)
			veil = Veil{Sheet: was, Standing: encounter.Standing(t.readSheet(was))}
		}
		if *veils == nil {
			*veils = Veils{}
		}
		veil.Blows = append(veil.Blows, t.Changes()+1)
		(*veils)[m.Self().ID] = veil
	}
}

// Confide has the player of someone who is veiled know them as a sheet shows them.
func (t *Tx) Confide(sheet encounter.Member) {
	who := sheet.Self().ID
	if t.Veiled(who) {
		veils := *t.veilsOver(t.Member(who))
		veil := veils[who]
		veil.Own = t.sheetOf(sheet)
		veils[who] = veil
	}
}

// vetSeen holds the sheets that stand for some members to the same limits as the real ones.
func (t *Tx) vetSeen(veils Veils, among []encounter.Member) error {
	for who, veil := range veils {
		sheets := []json.RawMessage{veil.Sheet}
		if veil.Own != nil {
			sheets = append(sheets, veil.Own)
		}
		for _, sheet := range sheets {
			seen := t.readSheet(sheet)
			self := seen.Self()
			if !slices.Contains(idsOf(among), who) || self.ID != who || badName(self.Name) || self.Side != t.Member(who).Self().Side {
				return errors.New("it keeps a secret about someone who is not there")
			}
			if err := t.vetSheet(seen, sheet); err != nil {
				return err
			}
		}
	}
	return nil
}

// Veil does nothing.
func (t *Tx) Veil() func() { return func() {} }
