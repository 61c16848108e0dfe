package game

import (
	"maps"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/rules/encounter"
)

// Lift shows players someone as they are.
func (t *Tx) Lift(m encounter.Member) { delete(*t.veilsOver(m), m.Self().ID) }

// Reveal lifts the veils that hide nothing but one change, which was made in a
// channel, shows on the others what it seemed to do, and lets the memorial tell of it.
func (t *Tx) Reveal(channel id.Channel, change int64) {
	for i, fallen := range *t.Memorial() {
		if change != 0 && fallen.Secret == change {
			(*t.Memorial())[i].Veiled = true
		}
	}
	all := []Veils{*t.offstageVeils()}
	if f := t.Fight(channel); f != nil {
		all = append(all, f.Veils)
	}
	for _, veils := range all {
		for who, veil := range veils {
			revealed := func(s seeming) bool { return s.Blow == change }
			veil.Sheet, veil.Blows = t.after(veil, revealed), without(veil.Blows, []int64{change})
			veil.Seemings, veil.Standing = slices.DeleteFunc(veil.Seemings, revealed), encounter.Standing(t.readSheet(veil.Sheet))
			if veils[who] = veil; len(veil.Blows) == 0 {
				delete(veils, who)
			}
		}
	}
}

// AgeVeils lifts the veils that time has passed by: a fight's when its round ends,
// and the others when the clock moves or a fight begins. It returns those whom
// players thus learn to have fallen earlier.
func (t *Tx) AgeVeils() (felled []encounter.Member) {
	for _, f := range t.fights {
		if f.Scene.Turn().Round != f.Opened.Round {
			felled = append(felled, t.lift(f.Veils, func(encounter.Member, Veil) bool { return true })...)
		}
	}
	if !t.has(key{kind: kindVeils}) {
		return felled
	}
	was := t.committed()
	passed := *was.Clock() != *t.Clock() || was.ledger().LastFight != t.ledger().LastFight
	return append(felled, t.lift(*t.offstageVeils(), func(m encounter.Member, _ Veil) bool { return passed || t.FightOf(m) != nil })...)
}

// LiftVeils lifts those that an open command has touched: its events' and whoever
// else it changed. One that only passes the turn shows just those who, being down,
// lose theirs. It returns what [Tx.AgeVeils] does.
func (t *Tx) LiftVeils(touched []encounter.ID) (felled []encounter.Member) {
	for _, f := range t.fights {
		passedOver := t.passedOver(f)
		felled = append(felled, t.lift(f.Veils, func(m encounter.Member, veil Veil) bool {
			was := t.before(m)
			if !encounter.Standing(m) && slices.Contains(passedOver, m.Self().ID) {
				return true
			}
			if slices.Contains(touched, m.Self().ID) || was != nil && (touched != nil || encounter.Standing(m) != veil.Standing) {
				return true
			}
			if was != nil {
				veil.Sheet = t.patched(veil.Sheet, t.changeFrom(was, m)) // such as the mark of a turn that is over
				f.Veils[m.Self().ID] = veil
			}
			return false
		})...)
	}
	if !t.has(key{kind: kindVeils}) {
		return felled
	}
	return append(felled, t.lift(*t.offstageVeils(), func(m encounter.Member, _ Veil) bool {
		return slices.Contains(touched, m.Self().ID) || t.before(m) != nil && !t.reread
	})...)
}

// passedOver lists those whom players thought to be up, if the turn has moved on.
func (t *Tx) passedOver(f *Fight) []encounter.ID {
	if len(f.Veils) == 0 || !f.Moved() || t.game.records.get(fightKey(f.Channel)) == nil {
		return nil
	}
	return idsOf(t.committed().Seen("", t.dice).Fight(f.Channel).Scene.Waiting())
}

func (t *Tx) lift(veils Veils, lifts func(encounter.Member, Veil) bool) (felled []encounter.Member) {
	for _, who := range slices.Sorted(maps.Keys(veils)) {
		m, veil := t.Member(who), veils[who]
		if m != nil && !lifts(m, veil) {
			continue
		}
		delete(veils, who)
		if m == nil || encounter.Standing(m) {
			continue
		}
		state := encounter.State(m)
		if state == encounter.State(t.committed().Member(who)) && state != encounter.State(t.readSheet(veil.Sheet)) {
			felled = append(felled, m)
		}
	}
	return felled
}
