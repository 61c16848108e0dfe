package game

import (
	"slices"

	"fleshwound/rules/encounter"
)

// maxAwarded is how many fights are remembered as having been awarded.
const maxAwarded = 100

// Worth is the experience that someone is worth as they now are: none, unless
// they are a defeated foe and the rules have experience.
func (t *Tx) Worth(m encounter.Member) int {
	if m.Self().Side != encounter.Foes || encounter.Standing(m) || m.Status() == encounter.Stunned {
		return 0
	}
	return t.System().Worth(m)
}

// keepSpoils notes the worth of someone who leaves a fight.
func (t *Tx) keepSpoils(f *Fight, m encounter.Member) {
	own := t.Worth(m)
	if own == 0 {
		return
	}
	kept := map[encounter.ID]int{m.Self().ID: own}
	for who, worth := range f.Spoils {
		if !t.has(memberKey(kindExtra, who)) {
			who = 0
		}
		kept[who] += worth
	}
	f.Spoils = kept
}

// ClaimAward reports whether a fight's experience is still to be given, and
// notes that it now has been. No export needs that: its fights get new numbers.
func (t *Tx) ClaimAward(fight int) bool {
	awarded := open[[]int](t, key{kind: kindAwarded})
	if slices.Contains(*awarded, fight) {
		return false
	}
	*awarded = append((*awarded)[max(0, len(*awarded)-maxAwarded+1):], fight)
	return true
}
