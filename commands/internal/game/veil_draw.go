package game

import (
	"bytes"
	"maps"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/rules/encounter"
)

// maxSeemings is how many one veil keeps. The oldest make way.
const maxSeemings = 8

// opened returns those whom the transaction may have changed.
func (t *Tx) opened() (all []encounter.Member) {
	for _, k := range slices.AppendSeq(slices.Collect(maps.Keys(t.written)), maps.Keys(t.copies)) {
		if (k.kind == kindCharacter || k.kind == kindExtra) && t.has(k) && !slices.Contains(all, t.member(k)) {
			all = append(all, t.member(k))
		}
	}
	return all
}

// DrawVeils veils those whom this transaction has changed in secret.
func (t *Tx) DrawVeils() {
	for _, m := range t.opened() {
		if t.before(m) != nil {
			t.draw(m, func(*Veil) {})
		}
	}
}

// draw puts this transaction's blow behind someone's veil, and lets it be added to.
func (t *Tx) draw(m encounter.Member, add func(*Veil)) {
	was := t.game.records.get(t.keyOf(m))
	if was == nil || !t.IsCharacter(m) && t.FightOf(m) == nil { // players see nothing of those
		return
	}
	veils := t.veilsOver(m)
	if *veils == nil {
		*veils = Veils{}
	}
	veil, veiled := (*veils)[m.Self().ID]
	if !veiled {
		veil = Veil{Sheet: was, Standing: encounter.Standing(t.readSheet(was))}
	}
	veil.Blows = append(veil.Blows, t.Changes()+1)
	add(&veil)
	slices.Sort(veil.Blows)
	veil.Blows = slices.Compact(veil.Blows)
	(*veils)[m.Self().ID] = veil
}

// NoteSeeming keeps what a player's secret roll did in the game as they know it,
// which is now as in seemed. They know of each change that knows is true of.
func (t *Tx) NoteSeeming(player id.User, seemed *Tx, knows func(was, now encounter.Member) bool) {
	before := t.committed().Seen(player, t.dice)
	veils := before.veils()
	var unknown []int64
	for _, who := range before.Disguised() {
		unknown = append(unknown, veils[who].Blows...)
	}
	for _, now := range seemed.opened() {
		k, m := seemed.keyOf(now), t.Member(now.Self().ID)
		was := before.raw(k)
		if was == nil || m == nil || bytes.Equal(was, t.sheetOf(now)) {
			continue
		}
		s := seeming{Blow: t.Changes() + 1, Change: t.changeFrom(was, now)}
		if knows(t.readSheet(was), now) {
			s.Player = player
		}
		t.draw(m, func(veil *Veil) {
			veil.Seemings = append(veil.Seemings[max(0, len(veil.Seemings)+1-maxSeemings):], s)
			if before.disguised[k] == nil && !bytes.Equal(t.sheetOf(now), t.sheetOf(m)) {
				veil.Blows = append(veil.Blows, unknown...) // to show how it really went would tell of those
			}
		})
	}
}
