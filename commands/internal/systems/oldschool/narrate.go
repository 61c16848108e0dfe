package oldschool

import (
	"cmp"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func (adapter) Narrate(event encounter.Event, view system.View) system.Passage {
	switch e := event.(type) {
	case oldschool.PhasePassed:
		return system.Passage{Lines: lines("-# Nobody in the party has anything to choose, so its phase passes.")}
	case oldschool.Attacked:
		return attacked(e, view)
	case oldschool.Afflicted:
		headline := card.Textf("%s's %s on %s: %s", e.Attacker, e.Weapon, e.Target, strings.TrimLeft(e.Extra, "+ "))
		return system.Passage{Headline: headline, ForGM: e.Attacker.Side == encounter.Foes}
	case oldschool.Damaged:
		return damaged(e, view)
	case oldschool.ChartRolled:
		return chartRolled(e, view)
	case oldschool.ChartAsked:
		return chartAsked(e)
	case oldschool.Relocated:
		return system.Passage{Headline: card.Textf("%s: %s, and not the %s", e.Who, e.Injury, e.From), Taps: otherPart(e.Who, e.Injury.Part)}
	case oldschool.Healed:
		return healed(e, view)
	case oldschool.Rested:
		return rested(e, view)
	case oldschool.Recovered:
		return system.Passage{Headline: card.Textf("%s has recovered", e.Who), Tone: card.Good}
	case oldschool.Tested:
		return tested(e, view)
	case oldschool.Reacted:
		return reacted(e)
	case oldschool.SurpriseRolled:
		return surpriseRolled(e)
	case encounter.Surprised:
		return system.Passage{Lines: lines(card.Textf("%s surprised: they lose round 1.", sideTitle(e.Side)))}
	case oldschool.MoraleDue:
		return moraleDue(e)
	case oldschool.InitiativeRolled:
		return initiativeRolled(e, view)
	case oldschool.MoraleBroke:
		return moraleBroke(e)
	}
	return narrateMagic(event, view)
}

// throwSum shows dice and their modifiers with the total. A flat amount is only itself.
func throwSum(t dice.Throw, modifiers card.Text, total int) card.Text {
	if len(t.Faces) == 0 && modifiers == "" && t.Total == total {
		return card.Textf("**%d**", total)
	}
	return system.Thrown(t) + modifiers + system.Equals(total)
}

// aftermath ends the headline of a blow, and gives its tone.
func aftermath(after oldschool.Vitals) (card.Text, card.Tone) {
	switch {
	case after.Status == encounter.Dead:
		return ": dead", card.Deadly
	case after.Status == encounter.Subdued:
		return ": subdued", card.Severe
	case after.HP <= 0:
		return "", card.Severe
	}
	return "", card.Harm
}

func standing(who encounter.Ref, after oldschool.Vitals, view system.View) card.Text {
	return when(view.Knows(who), card.Textf("%s: %s", who, hitPoints(after.HP, after.MaxHP, after.Nonlethal)))
}

// lines leaves out those that are empty.
func lines(all ...card.Text) (kept []card.Text) {
	for _, line := range all {
		if line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

func attacked(e oldschool.Attacked, view system.View) system.Passage {
	roll := attackRoll(e, view)
	strike := system.Strike{
		By: e.Attacker, At: e.Target, Weapon: moveName(e), Hit: e.Hit,
		Cost: when(e.Defense != 0, card.Textf("%s until the enemy has acted", oldschool.DescribeDefense(e.Defense))),
	}
	stance := when(strike.Cost != "", card.Textf("%s: %s", e.Attacker, strike.Cost))
	if !e.Hit {
		strike.Working = roll + " · a miss"
		return system.Passage{Headline: card.Textf("%s misses %s", e.Attacker, e.Target), Lines: lines(roll, stance), Brief: strike}
	}
	if e.Harmless {
		strike.Harm, strike.Working = "to no effect", roll+" · a hit that does nothing"
		return system.Passage{Headline: card.Textf("%s hits %s, but it does nothing", e.Attacker, e.Target), Lines: lines(roll, stance), Brief: strike}
	}
	if e.Damage == 0 {
		strike.Working = roll + " · a hit"
		return system.Passage{Headline: card.Textf("%s hits %s", e.Attacker, e.Target), Lines: lines(roll, stance), Tone: card.Harm, Brief: strike}
	}
	end, tone := aftermath(e.After)
	damage := when(view.Knows(e.Attacker), damageRoll(e))
	strike.Harm = card.Textf("**%d**", e.Damage) + when(e.Nonlethal, " nonlethal") + " damage"
	strike.Working = roll + " · " + cmp.Or(damage, strike.Harm)
	strike.After = card.Join([]card.Text{
		when(view.Knows(e.Target), hitPoints(e.After.HP, e.After.MaxHP, e.After.Nonlethal)),
		when(end != "", card.Textf("**%s**", e.After.Status)),
	}, ", ")
	return system.Passage{
		Headline: card.Textf("%s hits %s for %d", e.Attacker, e.Target, e.Damage) + when(e.Nonlethal, " nonlethal") + end,
		Lines:    lines(roll, damage, standing(e.Target, e.After, view), stance),
		Tone:     tone,
		Brief:    strike,
	}
}

// moveName names what a blow is struck with: "rapier", "rapier (all-out)".
func moveName(e oldschool.Attacked) string {
	if e.Maneuver == oldschool.PlainAttack {
		return e.Weapon
	}
	return e.Weapon + " (" + system.Spoken(e.Maneuver) + ")"
}

// attackRoll shows the die only if the attacker is known, and the number
// needed only if both are, as it gives away the THAC0 of one or the AC of the other.
func attackRoll(e oldschool.Attacked, view system.View) card.Text {
	how := card.Textf("%s, to hit: ", system.Capital(moveName(e)))
	entered := when(e.Entered, " (real die, entered)")
	switch {
	case e.Attached:
		return how + "no roll while it is attached"
	case e.Automatic:
		return how + "no roll against the helpless"
	case !view.Knows(e.Attacker) && (e.Face == 1 || e.Face == 20):
		// The die decided it. Beside it, the total would give the modifiers away.
		return how + card.Textf("a natural **%d**", e.Face) + entered
	case !view.Knows(e.Attacker):
		return how + system.Total(e.Total) + entered
	}
	return how + system.Rolled(20, e.Face) + system.Modifiers(e.Modifiers) + system.Equals(e.Total) + entered +
		when(view.Knows(e.Target), card.Textf(", needing %d for AC %d", e.Needed, e.AC)) +
		when(e.Face == 1 || e.Face == 20, card.Textf(", a natural %d", e.Face))
}

func damageRoll(e oldschool.Attacked) card.Text {
	added := when(e.More != dice.Simple{}, " + "+system.Thrown(e.MoreThrow)) + system.Modifiers(e.Bonuses)
	roll := throwSum(e.Throw, added, e.Damage)
	if scale := when(e.Multiplier > 1, card.Textf(" × %d", e.Multiplier)) + when(e.Halved, ", halved"); scale != "" {
		roll = "(" + system.Thrown(e.Throw) + added + ")" + scale + system.Equals(e.Damage)
	}
	return "Damage: " + roll + when(e.Throw.Total+e.MoreThrow.Total+e.Bonuses.Sum() < 1, ", the least that a hit deals")
}

func damaged(e oldschool.Damaged, view system.View) system.Passage {
	who, save, roll := card.Plain(e.Who.Name), card.Text(""), card.Text("")
	if e.Save != nil {
		who += when(e.Halved, " saves and") + when(!e.Halved, " fails to save and")
		save = testRoll(*e.Save, view)
	}
	if e.Throw != nil && len(e.Throw.Faces) > 0 && view.Knows(e.By) {
		roll = card.Textf("%s: ", system.Capital(e.Cause)) + throwSum(*e.Throw, "", e.Throw.Total)
	}
	if e.Damage == 0 {
		return system.Passage{Headline: who + " takes no damage" + when(e.Lessened, card.Textf(" from %s", e.Kind)), Lines: lines(save)}
	}
	end, tone := aftermath(e.After)
	cause := when(e.Cause != "" && e.Save == nil, card.Textf(" (%s)", e.Cause))
	resisted := when(e.Lessened, card.Textf("partly proof against %s", e.Kind))
	return system.Passage{
		Headline: who + card.Textf(" takes %d", e.Damage) + when(e.Nonlethal, " nonlethal") + " damage" + cause + end,
		Lines:    lines(card.Join([]card.Text{roll, save, resisted, standing(e.Who, e.After, view)}, " · ")),
		Tone:     tone,
	}
}

func healed(e oldschool.Healed, view system.View) system.Passage {
	known := view.Knows(e.Who)
	p := system.Passage{Tone: card.Good}
	switch {
	case e.Raised:
		p.Headline = card.Textf("%s lives again", e.Who)
	case e.Saved:
		p.Headline = card.Textf("%s is no longer dying", e.Who)
	case e.Mended != nil:
		p.Headline = card.Textf("%s's %s is mended", e.Who, e.Mended)
	case known && e.Healed == 0 && e.After.HP == e.After.MaxHP && e.After.Status == encounter.Up && e.Unmended == nil:
		return system.Passage{Headline: card.Textf("%s is already at full hit points", e.Who)}
	case known && e.Healed == 0:
		p.Headline = card.Textf("%s regains no hit points", e.Who)
	case known:
		p.Headline = card.Textf("%s regains %s", e.Who, encounter.Count(e.Healed, "hit point"))
	default:
		p.Headline = card.Textf("%s is healed", e.Who)
	}
	if !known {
		return p
	}
	var unmended []card.Text
	for _, injury := range e.Unmended {
		unmended = append(unmended, card.Plain(injury.String()))
	}
	p.Lines = lines(
		card.Join([]card.Text{card.Plain(system.Capital(system.Spoken(e.Spell))), when(e.Throw.Dice != dice.Simple{}, throwSum(e.Throw, "", e.Throw.Total))}, ": "),
		standing(e.Who, e.After, view)+when(e.After.Status != encounter.Up && !e.Helpless, card.Textf(", still %s", e.After.Status)),
		when(e.After.Status == encounter.Dying, "Only a spell or a potion stops the death clock."),
	)
	if e.Mended != nil && (e.Raised || e.Saved) {
		p.Lines = append(p.Lines, card.Textf("Mended: %s", e.Mended))
	}
	p.Lines = append(p.Lines, lines(
		when(unmended != nil, "Not mended: "+card.Join(unmended, ", ")),
		when(e.Recovery > 0, card.Textf("Recovers in %s", days(e.Recovery))),
	)...)
	return p
}

func rested(e oldschool.Rested, view system.View) system.Passage {
	line := card.Textf("%s regains %s in %s of rest: %s",
		e.Who, encounter.Count(e.Healed, "hit point"), encounter.Count(e.Days, "day"), hitPoints(e.After.HP, e.After.MaxHP, 0))
	return system.Passage{Lines: lines(when(view.Knows(e.Who), line))}
}
