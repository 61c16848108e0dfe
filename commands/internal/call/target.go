package call

import (
	"errors"
	"fmt"

	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// ChosenTarget returns the one combatant that the option target names, or nil
// if it names a side or nothing.
func (c *Call) ChosenTarget() (encounter.Member, error) {
	if !c.Has("target") || crowd.SideNamed(c.Options["target"]) != "" {
		return nil, nil
	}
	m, err := c.PickOne("target", c.Combatants())
	if err != nil {
		// "goblin" is no longer ambiguous when one is left.
		if last, lastErr := c.PickOne("target", c.Combatants().Where(crowd.Alive)); lastErr == nil {
			return last, nil
		}
	}
	return m, err
}

// TargetFor settles whom an attacker goes for.
func (c *Call) TargetFor(attacker, chosen encounter.Member) (encounter.Member, error) {
	scene := c.Fight().Scene
	switch side := crowd.SideNamed(c.Options["target"]); {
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
		return c.oneOf(front), nil
	}

	if m := c.InSight(attacker, scene.DeclaredTarget(attacker), attacker.Self().LastTarget); m != nil {
		return m, nil
	}
	targets := c.inPlainSight(attacker)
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

// InSight returns the first of some combatants whom an attack may fall on
// without anyone naming them, or nil.
func (c *Call) InSight(attacker encounter.Member, candidates ...encounter.ID) encounter.Member {
	targets := c.inPlainSight(attacker)
	for _, who := range candidates {
		if m := targets.Exact(system.Handle(who)); m != nil {
			return m
		}
	}
	return nil
}

// AnyEnemy picks an enemy in plain sight at random, from the front rank while
// it stands. It is nil if there is none.
func (c *Call) AnyEnemy(attacker encounter.Member) encounter.Member {
	enemies := c.inPlainSight(attacker).On(attacker.Self().Side.Enemy())
	if front := enemies.Where(c.Fight().Scene.InFront); front != nil {
		enemies = front
	}
	if enemies == nil {
		return nil
	}
	return c.oneOf(enemies)
}

// oneOf does not use the call's dice: this is no roll of the rules.
func (c *Call) oneOf(some crowd.Crowd) encounter.Member { return some[c.Env.Dice.Roll(len(some))-1] }

// Offered lists the targets that a picker offers some attackers: their enemies,
// and their own side only if it is meant to be fighting itself.
func (c *Call) Offered(attackers crowd.Crowd) crowd.Crowd {
	side, others := attackers[0].Self().Side, c.TargetsOf(attackers[0])
	friends := c.amongFriends() || others.On(side.Enemy()) == nil
	return others.Where(func(m encounter.Member) bool {
		return m.Self().Side != side || friends && (len(attackers) == 1 || m.Self().Group != attackers[0].Self().Group)
	})
}

// inPlainSight is whom an attack may fall on without anyone naming them.
func (c *Call) inPlainSight(attacker encounter.Member) crowd.Crowd {
	return c.TargetsOf(attacker).Where(func(m encounter.Member) bool { return encounter.Standing(m) && !m.Self().Hidden })
}

// TargetsOf lists whom the caller may aim an attacker at, enemies first.
func (c *Call) TargetsOf(attacker encounter.Member) crowd.Crowd {
	others := c.Combatants().Where(func(m encounter.Member) bool {
		return m != attacker && crowd.Alive(m) && !m.Self().Has(encounter.Fled) && c.mayAim(attacker, m)
	})
	side := attacker.Self().Side
	return append(others.On(side.Enemy()), others.On(side)...)
}

func (c *Call) mayAim(attacker, target encounter.Member) bool {
	return attacker.Self().Side != target.Self().Side || c.IsGM() || c.amongFriends()
}

// amongFriends reports whether the party is meant to be fighting itself.
func (c *Call) amongFriends() bool {
	return c.Fight().Scene.Friendly() || crowd.Visible(system.View{}, c.Fight().Roster).On(encounter.Foes) == nil
}
