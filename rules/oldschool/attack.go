package oldschool

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A Range is how far a missile flies. The zero Range is unstated.
type Range string

// The ranges.
const (
	Short  Range = "short"
	Medium Range = "medium"
	Long   Range = "long"
)

// An Attack is one combatant's whole attack on another.
type Attack struct {
	Attacker, Target *Character
	// Weapon and Maneuver are as typed. They default to what the attacker
	// wields, and to the standard attack.
	Weapon, Maneuver string
	Modifier         int
	Range            Range
	Harm
	// Rolled has the faces of real d20s, for the first blows.
	Rolled []int
	// Free lifts the limits on when and how often someone attacks.
	Free bool
	// Secret keeps a hidden attacker hidden.
	Secret bool
}

// A Plan is an attack with everything settled but the dice.
type Plan struct {
	Weapon   string
	Maneuver Maneuver
	// Blows has one blow, or each of a monster's routine.
	Blows []Blow
}

// A Blow is one d20 and its damage. Its methods are the whole of the
// arithmetic, so weighting them over every face gives the exact odds.
type Blow struct {
	Weapon string `json:"weapon"`
	// Automatic marks a blow that hits with no d20, for which Needed is 0.
	Automatic bool                `json:"automatic,omitempty"`
	Needed    int                 `json:"needed"`
	AC        int                 `json:"ac"`
	Modifiers encounter.Modifiers `json:"modifiers,omitempty"`

	// Dice is zero for a blow that has only its Extra.
	Dice       dice.Simple         `json:"dice"`
	Bonuses    encounter.Modifiers `json:"bonuses,omitempty"`
	Multiplier int                 `json:"multiplier"`
	Extra      string              `json:"extra,omitempty"`
}

// needed returns the total that hits.
func needed(thac0, ac int) int { return min(max(thac0-ac, 2), 20) }

// Hits reports whether a face of the d20 hits. A 1 never does, and a 20 always.
func (b *Blow) Hits(face int) bool {
	return b.Automatic || face == 20 || face != 1 && face+b.Modifiers.Sum() >= b.Needed
}

// Deals returns the damage of a hit whose Dice came to a total.
func (b *Blow) Deals(total int) int {
	if b.Dice == (dice.Simple{}) {
		return 0
	}
	return max(1, (total+b.Bonuses.Sum())*b.Multiplier)
}

// Plan works out an attack without rolling it, whoever's turn it is.
func (f *Fight) Plan(a Attack) (Plan, error) {
	r, c := f.rules, a.Attacker
	m, err := r.maneuver(a.Maneuver)
	if err == nil {
		err = r.barsManeuver(c, m).refusal(c, m)
	}
	if err != nil {
		return Plan{}, err
	}
	with, err := r.armFor(c, a.Weapon, m)
	if err != nil {
		return Plan{}, err
	}
	missile, err := a.flies(&with)
	if err == nil {
		err = r.barsArm(c, &with, m, missile).refusal(c, m)
	}
	if err != nil {
		return Plan{}, err
	}

	blow := f.aim(&a, &with, m, missile)
	plan := Plan{Weapon: with.name, Maneuver: *m}
	for _, strike := range with.strikes {
		blow.Weapon, blow.Dice, blow.Extra = strike.Name, strike.Damage, strike.Extra
		for range strike.Count {
			plan.Blows = append(plan.Blows, blow)
		}
	}
	return plan, nil
}

// flies reports whether the attack is a missile.
func (a *Attack) flies(with *arm) (bool, error) {
	missile := with.Missile || a.Range != ""
	switch {
	case a.Range != "" && a.Range != Short && a.Range != Medium && a.Range != Long:
		return false, errors.New("old-school range is short, medium or long")
	case missile && !with.Missile && !with.Thrown && !with.unlisted:
		return false, errors.New("that weapon cannot be thrown or shot: leave out the range")
	case missile && a.Nonlethal:
		return false, errors.New("only a melee blow can be nonlethal")
	}
	return missile, nil
}

// aim returns what all of an attack's blows share.
func (f *Fight) aim(a *Attack, with *arm, m *Maneuver, missile bool) Blow {
	c := a.Attacker
	b := Blow{AC: f.rules.AC(a.Target), Multiplier: max(m.Multiplier, 1)}
	strength := AbilityModifier(c.Score(STR))
	if !missile {
		b.Bonuses.Add("STR", strength)
	}
	b.Bonuses.Add("magic", with.magic)
	b.Bonuses.Add(m.Name, m.Damage)
	if b.Automatic = !missile && a.Target.Status() >= encounter.Unconscious; b.Automatic {
		return b
	}

	b.Needed = needed(f.rules.THAC0(c), b.AC)
	if missile {
		b.Modifiers.Add("DEX", AbilityModifier(c.Score(DEX)))
	} else {
		b.Modifiers.Add("STR", strength)
	}
	b.Modifiers.Add("magic", with.magic)
	b.Modifiers.Add(m.Name, m.Attack)
	switch a.Range {
	case Short:
		b.Modifiers.Add("short range", 1)
	case Long:
		b.Modifiers.Add("long range", -1)
	}
	if f.Cramped && with.Awkward {
		b.Modifiers.Add("cramped", f.rules.settings.CrampedPike)
	}
	b.Modifiers = append(b.Modifiers, c.AttackModifiers()...)
	b.Modifiers.Add("modifier", a.Modifier)
	return b
}

// Attack makes an attack, with all that follows from it. For each blow it
// draws the d20, the damage and then the chart. A routine stops when its
// target falls.
func (f *Fight) Attack(a Attack) ([]encounter.Event, error) {
	plan, err := f.Plan(a)
	if err == nil {
		err = f.allow(&a, &plan)
	}
	if err != nil {
		return nil, err
	}
	f.commit(&a, &plan)

	events := make([]encounter.Event, 0, len(plan.Blows))
	target := a.Target
	before := target.vitals()
	for i := range plan.Blows {
		e := f.swing(&a, &plan, i)
		charts := f.wound(target, e.Damage, a.Harm)
		e.After = target.vitals()
		events = append(events, e)
		if charts {
			events = append(events, f.consultChart(target, a.Harm))
		}
		if e.Hit && e.Extra != "" && !target.Dead {
			events = append(events, Afflicted{Attacker: e.Attacker, Target: e.Target, Weapon: e.Weapon, Extra: e.Extra})
		}
		if fell(before, target.vitals()) {
			break
		}
	}
	return events, nil
}

// fell reports whether a target has died, or lost its hit points, its feet or its senses.
func fell(before, now Vitals) bool {
	return now.Status == encounter.Dead || before.HP > 0 && now.HP <= 0 ||
		before.Status == encounter.Up && now.Status != encounter.Up ||
		before.Status < encounter.Unconscious && now.Status >= encounter.Unconscious
}

// allow says why a planned attack cannot be made now, if so.
func (f *Fight) allow(a *Attack, plan *Plan) error {
	c := a.Attacker
	switch {
	case a.Target == c:
		return errors.New("nobody can attack themselves: choose another target")
	case a.Target.Dead:
		return fmt.Errorf("%s is already dead: choose another target", called(a.Target))
	case len(a.Rolled) > len(plan.Blows):
		return errors.New("rolled has too many faces: give one d20 for each blow")
	case slices.ContainsFunc(a.Rolled, func(face int) bool { return face < 1 || face > 20 }):
		return errors.New("rolled takes the face of a d20, from 1 to 20, with nothing added")
	case a.Free:
		return unable(c)
	case plan.Maneuver.Once && slices.Contains(c.Bout.Spent, Use{plan.Maneuver.Name, a.Target.ID}):
		return fmt.Errorf("%s works once per target in a fight: make a standard attack, or ask the GM", plan.Maneuver.Name)
	}
	return f.MayAttack(c)
}

// commit records what an attack does to the attacker, hit or miss.
func (f *Fight) commit(a *Attack, plan *Plan) {
	c, m := a.Attacker, &plan.Maneuver
	c.Hidden = c.Hidden && a.Secret
	c.LastTarget, c.Bout.Acted, f.Underway = a.Target.ID, true, true
	if c.ShieldUp = m.Shield && f.rules.wielded(c).TwoHanded; !m.Shield {
		c.LastWeapon = plan.Weapon
	}
	if use := (Use{m.Name, a.Target.ID}); m.Once && !slices.Contains(c.Bout.Spent, use) {
		c.Bout.Spent = append(c.Bout.Spent, use)
	}
	if m.Defense != 0 {
		f.takeStance(c, m)
	}
}

// swing rolls one blow.
func (f *Fight) swing(a *Attack, plan *Plan, i int) Attacked {
	e := Attacked{
		Attacker: a.Attacker.Ref(), Target: a.Target.Ref(), Blow: plan.Blows[i],
		Maneuver: plan.Maneuver.Name, Defense: plan.Maneuver.Defense, Nonlethal: a.Nonlethal,
	}
	if !e.Automatic {
		if e.Entered = i < len(a.Rolled); e.Entered {
			e.Face = a.Rolled[i]
		} else {
			e.Face = f.source.Roll(20)
		}
		e.Total = e.Face + e.Modifiers.Sum()
	}
	if e.Hit = e.Hits(e.Face); e.Hit {
		e.Throw = e.Dice.Roll(f.source)
		e.Damage = e.Deals(e.Throw.Total)
	}
	return e
}
