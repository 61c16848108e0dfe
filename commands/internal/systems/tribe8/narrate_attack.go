package tribe8

import (
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/tribe8"
)

func narrateAttack(e tribe8.Attacked, view system.View) system.Passage {
	p := attackPassage(e, view)
	strike := system.Strike{By: e.Attacker, At: e.Target, Weapon: moveName(e.Weapon, e.Maneuver), Hit: e.Hit}
	outcome := card.Text("a miss")
	if e.Hit {
		strike.Harm, outcome = harm(e), harm(e)
	}
	strike.Working = dotted(p.Lines[0], p.Lines[1], outcome)
	p.Brief = strike
	return p
}

// attackPassage opens with a line for the attack and one for the defense.
func attackPassage(e tribe8.Attacked, view system.View) system.Passage {
	knowsAttacker, knowsTarget := view.Knows(e.Attacker), view.Knows(e.Target)
	defense := namedRoll(e.DefenseRoll, knowsTarget)
	if e.With == tribe8.NoDefense {
		defense = "No defense"
	}
	p := system.Passage{
		Headline: attackHeadline(e),
		Lines:    []card.Text{move(e.Weapon, e.Maneuver) + ": " + rollText(e.AttackRoll, knowsAttacker), defense},
	}
	if !e.Hit {
		return p
	}

	p.Tone = card.Harm
	if e.Real && e.Wound > tribe8.Flesh {
		p.Tone = woundTone(e.Wound)
	}
	damage := damageText(e.Outcome, e.Stakes, knowsAttacker, knowsTarget)
	if e.Stakes.Effect == tribe8.Set && knowsAttacker && !knowsTarget {
		damage = card.Textf("Margin %d", e.Margin) // to one who knows the weapon, the damage would tell the charger's BLD
	}
	p.Lines = append(p.Lines, damage)
	return explained(p, e.Stakes.Sparring && e.Stakes.Effect != tribe8.Stun, sparringText(e, knowsAttacker))
}

// moveName names what an attack is made with: "sword", "sword (stab)".
func moveName(weapon, maneuver string) string {
	if maneuver == tribe8.PlainAttack {
		return weapon
	}
	return weapon + " (" + system.Spoken(maneuver) + ")"
}

// move is [moveName] at the start of a line.
func move(weapon, maneuver string) card.Text {
	return card.Plain(system.Capital(moveName(weapon, maneuver)))
}

// harm says what a hit did.
func harm(e tribe8.Attacked) card.Text {
	switch {
	case e.Wound == tribe8.NoWound, e.Real:
		return woundName(e.Wound)
	case e.Stakes.Effect == tribe8.Stun:
		return "a stunning blow"
	}
	return woundName(e.Wound) + ", pulled"
}

func attackHeadline(e tribe8.Attacked) card.Text {
	who := card.Plain(e.Attacker.Name)
	if e.Stakes.Effect == tribe8.Set {
		who += card.Textf("'s set %s", e.Weapon)
	}
	switch {
	case !e.Hit && e.AttackRoll.Fumble:
		return card.Textf("%s fumbles against %s", who, e.Target)
	case !e.Hit:
		return card.Textf("%s misses %s", who, e.Target)
	}
	return card.Textf("%s hits %s: %s", who, e.Target, harm(e))
}

// damageText shows "Damage: margin 2 × 18 (7 AD + 11 sword) = 36, against thresholds 18/30/55".
// The damage is a total, which everyone sees.
func damageText(o tribe8.Outcome, stakes tribe8.Stakes, knowsMultiplier, knowsThresholds bool) card.Text {
	if stakes.Multiplier == 0 {
		return card.Textf("Margin %d", o.Margin)
	}
	text := card.Textf("Damage: **%d** from margin %d", o.Damage, o.Margin)
	if knowsMultiplier {
		text = card.Textf("Damage: margin %d × %d", o.Margin, stakes.Multiplier)
		if len(stakes.Parts) > 1 {
			text += " (" + card.Text(strings.TrimLeft(string(system.Modifiers(stakes.Parts)), " +")) + ")"
		}
		text += system.Equals(o.Damage)
	}
	if knowsThresholds && stakes.Thresholds != (tribe8.Thresholds{}) {
		text += card.Textf(", against thresholds %s", stakes.Thresholds)
		if len(stakes.Shifts) > 0 {
			text += " (Flesh" + system.Modifiers(stakes.Shifts) + ")"
		}
	}
	return text
}

func sparringText(e tribe8.Attacked, knowsAttacker bool) card.Text {
	limit := card.Text("twice their skill")
	if knowsAttacker {
		limit += card.Textf(" (%d)", e.Stakes.SafeMargin)
	}
	switch {
	case e.Real:
		return card.Textf("Sparring, but the margin is past %s: the damage is real.", limit)
	case e.Wound == tribe8.NoWound:
		return card.Textf("Sparring: the margin is within %s.", limit)
	}
	return card.Textf("Sparring: the margin is within %s, so no wound, but %d on every roll through the next round.",
		limit, e.Wound.Penalty())
}

func narrateOpposed(e tribe8.Opposed, view system.View) system.Passage {
	known := view.Knows(e.Attacker)
	p := system.Passage{Lines: []card.Text{namedRoll(e.AttackRoll, known), "Against: " + rollText(e.DefenseRoll, true)}}
	name := subject(e.Attacker, e.AttackRoll)
	if e.Target.ID != 0 {
		name += card.Textf(" against %s", e.Target)
		opposing := "Against: " + rollText(e.DefenseRoll, false) // a skill's full name is part of a sheet
		if view.Knows(e.Target) {
			opposing = namedRoll(e.DefenseRoll, true)
		}
		p.Lines = []card.Text{dotted(p.Lines[0], opposing)}
	}
	var verdict card.Text
	switch {
	case e.Hit && e.Stakes.Thresholds != tribe8.Thresholds{}:
		verdict, p.Tone = "a hit, "+woundName(e.Wound), woundTone(e.Wound)
	case e.Hit:
		verdict, p.Tone = card.Textf("success by %d", e.Margin), card.Good
	case e.AttackRoll.Fumble:
		verdict, p.Tone = "fumble", card.Severe
	case e.Margin == 0:
		verdict = "a draw, which the defender wins"
	default:
		verdict = card.Textf("failure by %d", -e.Margin)
	}
	p.Headline = name + ": " + verdict
	return explained(p, e.Hit && e.Stakes.Multiplier > 0, damageText(e.Outcome, e.Stakes, known, true))
}

func narrateAsked(e tribe8.Asked, view system.View) system.Passage {
	p := system.Passage{Headline: card.Textf("%s attacks %s", e.Attacker, e.Target), Tone: card.Prompt}
	if e.Queued {
		p.Lines = []card.Text{move(e.Weapon, e.Maneuver) + ". This waits behind an earlier attack."}
		return p
	}
	p.Lines = []card.Text{card.Textf("%s. How does %s defend?", move(e.Weapon, e.Maneuver), e.Target)}
	if slices.Contains(e.Choices, tribe8.NoDefense) {
		p.Lines = append(p.Lines, "Defending loses the set. Holding it leaves no defense against this attack.")
	}
	if e.Speed {
		p.Lines = []card.Text{card.Textf("%s has a weapon set. How fast does %s come on?", e.Target, e.Attacker)}
	}
	p.Taps, p.Asks = answerTaps(e, e.Crowded, view), e.Answerer().ID
	return p
}
