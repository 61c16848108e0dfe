package oldschool

import (
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func (adapter) Narrate(event encounter.Event, view system.View) system.Passage {
	switch e := event.(type) {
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
		return system.Passage{Headline: card.Textf("%s: %s, and not the %s", e.Who, e.Injury, e.From)}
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
	}
	return system.Passage{}
}

// thrown shows dice with their faces: 1d6+1 `4`.
func thrown(t dice.Throw) card.Text {
	return card.Plain(t.Dice.String()) + when(len(t.Faces) > 0, " "+system.Faces(t.Faces))
}

// sum shows dice and their modifiers with the total, or the total alone if it
// would only repeat one die.
func sum(faces []int, modifiers card.Text, total int) card.Text {
	if modifiers == "" && len(faces) == 1 && faces[0] == total {
		return card.Textf("**%d**", total)
	}
	return system.Faces(faces) + modifiers + card.Textf(" = **%d**", total)
}

// throwSum is [sum] after the name of the dice. A flat amount has no dice to name.
func throwSum(t dice.Throw, modifiers card.Text, total int) card.Text {
	if len(t.Faces) == 0 {
		return when(modifiers != "" || t.Total != total, thrown(t)+modifiers+" = ") + card.Textf("**%d**", total)
	}
	return card.Plain(t.Dice.String()) + " " + sum(t.Faces, modifiers, total)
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
	known := view.Knows(e.Attacker)
	roll := attackRoll(e, view)
	stance := when(e.Defense != 0, card.Textf("%s: %s until the enemy has acted", e.Attacker, oldschool.DescribeDefense(e.Defense)))
	if !e.Hit {
		return system.Passage{Headline: card.Textf("%s misses %s", e.Attacker, e.Target), Lines: lines(roll, stance)}
	}
	if e.Damage == 0 {
		return system.Passage{Headline: card.Textf("%s hits %s", e.Attacker, e.Target), Lines: lines(roll, stance), Tone: card.Harm}
	}
	end, tone := aftermath(e.After)
	return system.Passage{
		Headline: card.Textf("%s hits %s for %d", e.Attacker, e.Target, e.Damage) + when(e.Nonlethal, " nonlethal") + end,
		Lines:    lines(roll, when(known, damageRoll(e)), standing(e.Target, e.After, view), stance),
		Tone:     tone,
	}
}

// attackRoll shows the die only if the attacker is known, and the number
// needed only if both are, as it gives away the THAC0 of one or the AC of the other.
func attackRoll(e oldschool.Attacked, view system.View) card.Text {
	how := card.Plain(e.Weapon) + when(e.Maneuver != oldschool.PlainAttack, card.Textf(", %s", e.Maneuver)) + ": "
	switch {
	case e.Automatic:
		return how + "no roll against the helpless"
	case !view.Knows(e.Attacker):
		return how + card.Textf("**%d**", e.Total) + when(e.Entered, " in all, from an entered roll")
	}
	return how + when(e.Entered, "entered ") + sum([]int{e.Face}, system.Modifiers(e.Modifiers), e.Total) +
		when(view.Knows(e.Target), card.Textf(", needing %d for AC %d", e.Needed, e.AC)) +
		when(e.Face == 1 || e.Face == 20, card.Textf(", a natural %d", e.Face))
}

func damageRoll(e oldschool.Attacked) card.Text {
	roll := throwSum(e.Throw, system.Modifiers(e.Bonuses), e.Damage)
	if e.Multiplier > 1 {
		roll = card.Textf("(%s) × %d = **%d**", thrown(e.Throw)+system.Modifiers(e.Bonuses), e.Multiplier, e.Damage)
	}
	return "Damage " + roll + when(e.Throw.Total+e.Bonuses.Sum() < 1, ", the least that a hit deals")
}

func damaged(e oldschool.Damaged, view system.View) system.Passage {
	who, save := card.Plain(e.Who.Name), card.Text("")
	if e.Save != nil {
		who += when(e.Halved, " saves and") + when(!e.Halved, " fails to save and")
		save = testRoll(*e.Save, view) + card.Textf(" against %s", e.Save.What)
	}
	if e.Damage == 0 {
		return system.Passage{Headline: who + " takes no damage", Lines: lines(save)}
	}
	end, tone := aftermath(e.After)
	return system.Passage{
		Headline: who + card.Textf(" takes %d", e.Damage) + when(e.Nonlethal, " nonlethal") + " damage" + end,
		Lines:    lines(card.Join([]card.Text{save, standing(e.Who, e.After, view)}, " · ")),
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
		card.Plain(e.Spell)+when(e.Throw.Dice != dice.Simple{}, ": "+throwSum(e.Throw, "", e.Throw.Total)),
		standing(e.Who, e.After, view)+when(e.After.Status != encounter.Up, card.Textf(", still %s", e.After.Status)),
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
