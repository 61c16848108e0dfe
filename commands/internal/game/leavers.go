package game

import (
	"cmp"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/rules/encounter"
)

// Leavers returns the extras of a channel's last fight, and those removed
// from its present one.
func (t *Tx) Leavers(channel id.Channel) []encounter.Member { return t.members(*t.leavers(channel)) }

func (t *Tx) leavers(channel id.Channel) *[]encounter.ID {
	return open[[]encounter.ID](t, key{kindLeavers, string(channel)})
}

// keepLeavers forgets every leaver but a fight's worth of the given ones.
func (t *Tx) keepLeavers(channel id.Channel, members []encounter.Member) {
	kept := idsOf(members[max(0, len(members)-encounter.MaxCombatants):])
	for _, who := range without(*t.leavers(channel), kept) {
		t.overwrite(memberKey(kindExtra, who), nil)
	}
	added := len(kept) - len(*t.leavers(channel))
	if *t.leavers(channel) = kept; added > 0 {
		t.makeRoom(channel, added)
	}
}

// makeRoom forgets the extras of the oldest fights, for as many as a channel's
// newest leavers take past the limit.
func (t *Tx) makeRoom(newest id.Channel, added int) {
	type past struct {
		channel id.Channel
		extras  []encounter.ID
	}
	var others []past
	kept := len(*t.leavers(newest))
	for _, name := range t.names(kindLeavers) {
		if extras := *t.leavers(id.Channel(name)); id.Channel(name) != newest && len(extras) > 0 {
			others, kept = append(others, past{id.Channel(name), extras}), kept+len(extras)
		}
	}
	slices.SortFunc(others, func(a, b past) int { return cmp.Compare(slices.Max(a.extras), slices.Max(b.extras)) })
	for over := min(added, kept-maxLeavers); over > 0 && len(others) > 0; others = others[1:] {
		for _, who := range others[0].extras {
			t.overwrite(memberKey(kindExtra, who), nil)
		}
		*t.leavers(others[0].channel), over = nil, over-len(others[0].extras)
	}
}
