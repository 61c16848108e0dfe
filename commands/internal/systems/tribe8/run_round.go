package tribe8

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// Run foes costs a tap each time that the order comes back to the foes. After Run
// the round, each takes its turn as part of whatever brings it.

func runRound(c *call.Call) (call.Outcome, error) {
	tribe8Fight(c).RunRound()
	note := narration.Say("", "-# For the rest of this round, the foes act as their places come.")
	return call.Told(append(c.Fight().Scene.Settle(), note), nil)
}

// foesComeAgain reports whether a foe in sight has yet to act after one of the party.
func (s scene) foesComeAgain() bool {
	ahead := slices.DeleteFunc(s.fight.Ahead(), func(c *tribe8.Character) bool { return c.Hidden })
	at := slices.IndexFunc(ahead, func(c *tribe8.Character) bool { return c.Side == encounter.Party })
	return at >= 0 && slices.ContainsFunc(ahead[at:], func(c *tribe8.Character) bool { return c.Side == encounter.Foes })
}

// runOn plays the foes of a running round, until one of the party is up, a
// question is asked or nobody is left to attack.
func (s scene) runOn(events []encounter.Event) []encounter.Event {
	for up := s.fight.Current(); s.fight.Running() && up != nil && up.Side == encounter.Foes; up = s.fight.Current() {
		if s.fight.Questions() != nil || s.quarry(up) == nil {
			break
		}
		events = append(events, s.playFoe(up)...)
		if s.fight.Questions() != nil || s.quarry(up) == nil {
			break
		}
		events = append(events, s.fight.Next()...)
	}
	return events
}

// playFoe carries out what is left of a foe's declaration.
func (s scene) playFoe(c *tribe8.Character) (events []encounter.Event) {
	say := func(line card.Text) []encounter.Event { return append(events, narration.SayOf(c, "", line)) }
	switch intent := s.Intent(c, system.View{}); {
	case s.fight.Acted(c):
		return nil
	case !intent.Attacks:
		return say(card.Textf("%s, as declared: %s", c.Name, intent.Words))
	case s.Crowded(c):
		return say(card.Textf("%s cannot reach: the way is too narrow.", c.Name))
	}
	for !s.fight.Acted(c) && encounter.Standing(c) && s.fight.Questions() == nil && s.quarry(c) != nil {
		made, err := s.Attack(system.Attack{Attacker: c, Target: s.quarry(c), GM: true})
		if err != nil {
			return say(card.Textf("%s holds back.", c.Name))
		}
		events = append(events, made...)
	}
	return events
}

// quarry returns whom a foe goes for, of those standing in sight: its declared
// target, or its last, or else the first of the party. It is nil if there is nobody.
func (s scene) quarry(c *tribe8.Character) encounter.Member {
	open := s.inSight(system.View{}, func(other *tribe8.Character) bool { return other != c && encounter.Standing(other) })
	party := open.On(encounter.Party)
	if party == nil {
		return nil
	}
	if declared := open.Exact(system.Handle(s.fight.NextTarget(c))); declared != nil {
		return declared
	}
	if last := party.Exact(system.Handle(c.LastTarget)); last != nil {
		return last
	}
	return party[0]
}
