package call

import "fleshwound/rules/encounter"

// Settle finishes what a handler began: turns that can no longer be taken pass
// on, and the rounds that went by count for everyone.
func (c *Call) Settle(out *Outcome) {
	if c.Tx.Rewound() || c.OnlyLooks() {
		return
	}
	for _, fight := range c.Tx.OpenFights() {
		out.Events = append(out.Events, fight.Scene.Settle()...)
		if fight.Channel == c.Place.Channel && len(out.Events) > 0 {
			fight.Dormant = false
		}
		if !fight.Moved() {
			continue
		}
		fight.Move = c.Tx.Changes() + 1
		out.Announce = out.Announce || fight.Channel == c.Place.Channel
		if rounds := fight.Scene.Turn().Round - max(fight.Opened.Round, 1); rounds > 0 {
			out.Events = append(out.Events, c.passRounds(rounds)...)
		}
	}
}

// passRounds counts a fight's rounds on the clock, and for the characters who
// are in no fight: a death clock does not wait.
func (c *Call) passRounds(rounds int) (events []encounter.Event) {
	span := encounter.Duration(rounds) * c.System().About().Round
	*c.Tx.Clock() += span
	for _, m := range c.Tx.Bystanders() {
		events = append(events, c.Tx.SceneOf(m).Pass(m, span, false)...)
	}
	return events
}
