package tribe8

import (
	"errors"
	"slices"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// declareFoes has every foe in sight declare as last round, or else an attack at
// random, each kept until its place comes. The hidden are passed over, so that
// players see the same with them as without.
func declareFoes(c *call.Call) (call.Outcome, error) {
	fight := tribe8Fight(c)
	pending := c.Combatants().Where(func(m encounter.Member) bool {
		return silent(character(m)) && (m.Self().Side == encounter.Foes || m.Self().Hidden && c.Runs(m))
	})
	if pending == nil || fight.Turn().Phase != encounter.Declare {
		return call.Outcome{}, errors.New("every foe has declared: Declare is for anyone else")
	}
	var events []encounter.Event
	lurking := pending.Where(func(m encounter.Member) bool { return m.Self().Hidden })
	for _, m := range lurking {
		character(m).Round.Spoke = true
	}
	for _, m := range crowd.Visible(system.View{}, pending) {
		made, err := fight.Declare(character(m), usual(c, character(m)))
		if err != nil { // it has lost the weapon for that
			made, err = fight.Declare(character(m), aimed(c, m, tribe8.Declaration{Maneuver: tribe8.PlainAttack}))
		}
		if err != nil { // it has attacked out of turn
			character(m).Round.Spoke = true
		}
		events = append(events, made...)
	}
	if up := fight.Current(); fight.Turn().Phase == encounter.Declare && up != nil && up.Round.Spoke {
		events = append(events, fight.Next()...)
	}
	if lurking != nil {
		events = append(events, call.Reminder(lurking, "declared", system.Tap{Label: "Declare for", Command: chooseCommand}))
	}
	return call.Told(events, nil)
}

// usual returns a foe's last declaration, or else a plain attack.
func usual(c *call.Call, who *tribe8.Character) tribe8.Declaration {
	d, err := tribe8Fight(c).Repeat(who)
	if err != nil {
		d = tribe8.Declaration{Maneuver: tribe8.PlainAttack}
	}
	if m, err := tribe8Fight(c).Rules().Maneuver(d.Maneuver); d.Maneuver == "" || err != nil || !m.Attacks() {
		return d
	}
	return aimed(c, who, d)
}

// aimed gives an attack a target at random, unless its own is still in sight.
func aimed(c *call.Call, who encounter.Member, d tribe8.Declaration) tribe8.Declaration {
	unseen := func(target encounter.ID) bool { return c.InSight(who, target) == nil }
	if d = d.At(slices.DeleteFunc(d.Targets(), unseen)...); d.Target != 0 {
		return d
	}
	if target := c.AnyEnemy(who); target != nil {
		d.Target = target.Self().ID
	}
	return d
}
