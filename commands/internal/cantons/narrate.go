package cantons

import (
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func (system) Narrate(event encounter.Event, view game.View) game.Passage {
	switch e := event.(type) {
	case oldschool.Attacked:
		return attacked(e, view)
	case oldschool.Afflicted:
		headline := card.Textf("%s's %s on %s: %s", e.Attacker, e.Weapon, e.Target, strings.TrimLeft(e.Extra, "+ "))
		return game.Passage{Headline: headline, ForGM: e.Attacker.Side == encounter.Foes}
	case oldschool.Damaged:
		return damaged(e, view)
	case oldschool.ChartRolled:
		return chartRolled(e, view)
	case oldschool.ChartAsked:
		return chartAsked(e)
	case oldschool.Relocated:
		return game.Passage{Headline: card.Textf("%s: %s, and not the %s", e.Who, e.Injury, e.From)}
	case oldschool.Healed:
		return healed(e, view)
	case oldschool.Rested:
		return rested(e, view)
	case oldschool.Recovered:
		return game.Passage{Headline: card.Textf("%s has recovered", e.Who), Tone: card.Good}
	case oldschool.Tested:
		return tested(e, view)
	case oldschool.Reacted:
		return reacted(e)
	case oldschool.SurpriseRolled:
		return surpriseRolled(e)
	case oldschool.MoraleDue:
		return moraleDue(e)
	case oldschool.InitiativeRolled:
		return initiativeRolled(e, view)
	}
	return game.Passage{}
}

// thrown shows dice with their faces: 1d6+1 `4`.
func thrown(t dice.Throw) card.Text {
	return card.Plain(t.Dice.String()) + when(len(t.Faces) > 0, " "+game.Faces(t.Faces))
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

func standing(who encounter.Ref, after oldschool.Vitals, view game.View) card.Text {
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

func attacked(e oldschool.Attacked, view game.View) game.Passage {
	known := view.Knows(e.Attacker)
	roll := attackRoll(e, view)
	stance := when(e.Defense != 0, card.Textf("%s: %s until the enemy has acted", e.Attacker, oldschool.DescribeDefense(e.Defense)))
	if !e.Hit {
		return game.Passage{Headline: card.Textf("%s misses %s", e.Attacker, e.Target), Lines: lines(roll, stance)}
	}
	if e.Damage == 0 {
		return game.Passage{Headline: card.Textf("%s hits %s", e.Attacker, e.Target), Lines: lines(roll, stance), Tone: card.Harm}
	}
	end, tone := aftermath(e.After)
	return game.Passage{
		Headline: card.Textf("%s hits %s for %d", e.Attacker, e.Target, e.Damage) + when(e.Nonlethal, " nonlethal") + end,
		Lines:    lines(roll, when(known, damageRoll(e)), standing(e.Target, e.After, view), stance),
		Tone:     tone,
	}
}

// attackRoll shows the die only if the attacker is known, and the number
// needed only if both are, as it gives away the THAC0 of one or the AC of the other.
func attackRoll(e oldschool.Attacked, view game.View) card.Text {
	how := card.Plain(e.Weapon) + when(e.Maneuver != oldschool.Standard, card.Textf(", %s", e.Maneuver)) + ": "
	entered := when(e.Entered, " (entered)")
	switch {
	case e.Automatic:
		return how + "no roll against the helpless"
	case !view.Knows(e.Attacker):
		return how + card.Textf("**%d**", e.Total) + entered
	}
	return how + game.Faces([]int{e.Face}) + entered + game.Modifiers(e.Modifiers) + card.Textf(" = **%d**", e.Total) +
		when(view.Knows(e.Target), card.Textf(", needing %d for AC %d", e.Needed, e.AC)) +
		when(e.Face == 1 || e.Face == 20, card.Textf(", a natural %d", e.Face))
}

func damageRoll(e oldschool.Attacked) card.Text {
	sum := thrown(e.Throw) + game.Modifiers(e.Bonuses)
	if e.Multiplier > 1 {
		sum = card.Textf("(%s) × %d", sum, e.Multiplier)
	}
	return card.Textf("Damage %s = **%d**", sum, e.Damage) + when(e.Throw.Total+e.Bonuses.Sum() < 1, ", the least that a hit deals")
}

func damaged(e oldschool.Damaged, view game.View) game.Passage {
	if e.Damage == 0 {
		return game.Passage{Headline: card.Textf("%s takes no damage", e.Who)}
	}
	end, tone := aftermath(e.After)
	return game.Passage{
		Headline: card.Textf("%s takes %d", e.Who, e.Damage) + when(e.Nonlethal, " nonlethal") + " damage" + when(e.Halved, ", after halving") + end,
		Lines:    lines(standing(e.Who, e.After, view)),
		Tone:     tone,
	}
}

func healed(e oldschool.Healed, view game.View) game.Passage {
	known := view.Knows(e.Who)
	p := game.Passage{Tone: card.Good}
	switch {
	case e.Raised:
		p.Headline = card.Textf("%s lives again", e.Who)
	case e.Saved:
		p.Headline = card.Textf("%s is no longer dying", e.Who)
	case e.Mended != nil:
		p.Headline = card.Textf("%s's %s is mended", e.Who, e.Mended)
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
		card.Plain(e.Spell)+when(e.Throw.Dice != dice.Simple{}, card.Textf(": %s = **%d**", thrown(e.Throw), e.Throw.Total)),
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

func rested(e oldschool.Rested, view game.View) game.Passage {
	line := card.Textf("%s regains %s in %s of rest: %s",
		e.Who, encounter.Count(e.Healed, "hit point"), encounter.Count(e.Days, "day"), hitPoints(e.After.HP, e.After.MaxHP, 0))
	return game.Passage{Lines: lines(when(view.Knows(e.Who), line))}
}
