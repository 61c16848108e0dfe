package oldschool

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func tested(e oldschool.Tested, view system.View) system.Passage {
	if e.ForHalf {
		return system.Passage{} // it is told with the damage
	}
	p := system.Passage{Headline: testOutcome(e), Lines: lines(testRoll(e, view)), Tone: card.Harm}
	if e.Passed {
		p.Tone = card.Good
	}
	return p
}

func testRoll(e oldschool.Tested, view system.View) card.Text {
	modifier := when(e.Modifier != 0, card.Textf(" %+d modifier", e.Modifier))
	switch known := view.Knows(e.Who); {
	case len(e.Faces) == 0:
		return when(known, card.Textf("No roll, at morale %d", e.Threshold)+when(e.Passed && e.Threshold < 12, " and two checks passed"))
	case !known:
		return card.Textf("Rolled **%d**", e.Total)
	case e.Kind == oldschool.SaveTest:
		return "Rolled " + sum(e.Faces, modifier, e.Total) + card.Textf(", needing %d or more", e.Threshold)
	}
	return "Rolled " + sum(e.Faces, "", e.Total) + card.Textf(", needing %d or less", e.Threshold) + when(modifier != "", " with a"+modifier)
}

func testOutcome(e oldschool.Tested) card.Text {
	who := card.Plain(e.Who.Name)
	if who == "" {
		who = "Someone"
	}
	if len(e.With) > 0 {
		who += card.Textf(" and %s", encounter.Count(len(e.With), "other"))
	}
	either := func(passed, failed card.Text) card.Text { return when(e.Passed, passed) + when(!e.Passed, failed) }
	switch e.Kind {
	case oldschool.SaveTest:
		return card.Textf("%s %s against %s", who, either("saves", "fails to save"), e.What)
	case oldschool.AbilityTest:
		return card.Textf("%s %s the %s check", who, either("passes", "fails"), e.What)
	}
	return card.Textf("Morale %s for %s", either("holds", "breaks"), who)
}

func reacted(e oldschool.Reacted) system.Passage {
	roll := system.Faces(e.Faces) + when(e.Modifier != 0, card.Textf(" %+d modifier", e.Modifier))
	return system.Passage{Headline: card.Textf("Reaction: %s", e.Reaction), Lines: lines(card.Textf("%s = **%d**", roll, e.Total))}
}

func surpriseRolled(e oldschool.SurpriseRolled) system.Passage {
	return system.Passage{
		Headline: sideTitle(e.Who.Side) + when(!e.Surprised, " not") + " surprised",
		Lines:    lines("d6 " + system.Faces([]int{e.Face})),
	}
}

func moraleDue(e oldschool.MoraleDue) system.Passage {
	cause := card.Text("The first of the foes has died")
	if e.Half {
		cause = "Half of the foes are down"
	}
	return system.Passage{
		Headline: cause + ": check morale?", Tone: card.Prompt, ForGM: true,
		Lines: []card.Text{"`/check what:morale`, in the fight's channel, rolls it in secret."},
		Taps:  []system.Tap{{Label: "Morale", Command: "check", Options: map[string]string{"what": oldschool.Morale}, Lasts: system.ThisFight}},
	}
}

func initiativeRolled(e oldschool.InitiativeRolled, view system.View) system.Passage {
	var rolls []card.Text
	var ties card.Text
	for _, roll := range e.Rolls {
		text := card.Textf("%s **%d**", roll.Who, roll.Total)
		switch n := len(roll.Faces); {
		case n > 1:
			ties = card.Textf(" (rolled again after %s)", encounter.Count(n-1, "tie"))
		case n == 1 && roll.Faces[0] != roll.Total && view.Knows(roll.Who):
			text += card.Textf(" (%s %+d DEX)", system.Faces(roll.Faces), roll.Total-roll.Faces[0])
		}
		rolls = append(rolls, text)
	}
	return system.Passage{Lines: lines("Initiative: " + card.Join(rolls, ", ") + ties)}
}
