package commands

import (
	"errors"
	"fmt"

	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// chosenTarget returns the one combatant that the option target names, or nil
// if it names a side or nothing.
func (c *call) chosenTarget() (encounter.Member, error) {
	if !c.has("target") || crowd.SideNamed(c.values["target"]) != "" {
		return nil, nil
	}
	m, err := c.pickOne("target", c.combatants())
	if err != nil {
		// "goblin" is no longer ambiguous when one is left.
		if last, lastErr := c.pickOne("target", c.combatants().Where(crowd.Alive)); lastErr == nil {
			return last, nil
		}
	}
	return m, err
}

// targetFor settles whom an attacker goes for.
func (c *call) targetFor(attacker, chosen encounter.Member) (encounter.Member, error) {
	scene := c.fight().Scene
	switch side := crowd.SideNamed(c.values["target"]); {
	case chosen == attacker:
		return nil, fmt.Errorf("%s cannot attack themselves: name another target", attacker.Self().Name)
	case chosen != nil && !c.mayAim(attacker, chosen):
		return nil, fmt.Errorf("%s is on your own side: only a GM can aim that attack", chosen.Self().Name)
	case chosen != nil:
		return chosen, nil
	case side != "":
		front := c.inPlainSight(attacker).On(side).Where(scene.InFront)
		if front == nil {
			return nil, fmt.Errorf("none of the %s is standing in the front rank: name a target", side)
		}
		// Not the call's dice: this is no roll of the rules.
		return front[c.service.dice.Roll(len(front))-1], nil
	}

	targets := c.inPlainSight(attacker)
	for _, likely := range []encounter.ID{scene.DeclaredTarget(attacker), attacker.Self().LastTarget} {
		if m := targets.Exact(system.Handle(likely)); m != nil {
			return m, nil
		}
	}
	if enemies := targets.On(attacker.Self().Side.Enemy()); enemies != nil || !c.amongFriends() {
		targets = enemies
	}
	switch len(targets) {
	case 0:
		return nil, errors.New("no enemy is standing: name a target, or have the GM end the fight")
	case 1:
		return targets[0], nil
	}
	return nil, fmt.Errorf("name a target for %s: %s", attacker.Self().Name, names.List(targets.Names(), "or"))
}

// inPlainSight is whom an attack may fall on without anyone naming them.
func (c *call) inPlainSight(attacker encounter.Member) crowd.Crowd {
	return c.targetsOf(attacker).Where(func(m encounter.Member) bool { return encounter.Standing(m) && !m.Self().Hidden })
}

// targetsOf lists whom the caller may aim an attacker at, enemies first.
func (c *call) targetsOf(attacker encounter.Member) crowd.Crowd {
	others := c.combatants().Where(func(m encounter.Member) bool {
		return m != attacker && crowd.Alive(m) && !m.Self().Has(encounter.Fled) && c.mayAim(attacker, m)
	})
	side := attacker.Self().Side
	return append(others.On(side.Enemy()), others.On(side)...)
}

func (c *call) mayAim(attacker, target encounter.Member) bool {
	return attacker.Self().Side != target.Self().Side || c.isGM() || c.amongFriends()
}

// amongFriends reports whether the party is meant to be fighting itself.
func (c *call) amongFriends() bool {
	return c.fight().Sparring || crowd.Visible(system.View{}, c.fight().Roster).On(encounter.Foes) == nil
}
