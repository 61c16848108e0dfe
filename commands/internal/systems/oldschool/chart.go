package oldschool

import (
	"slices"
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func chartRolled(e oldschool.ChartRolled, view system.View) system.Passage {
	known := view.Knows(e.Who)
	p := system.Passage{Headline: when(e.Who.Name != "", card.Textf("%s: ", e.Who)) + card.Plain(e.Name), Tone: chartTone(e), Apart: true}
	total := system.Total(e.Total)
	if known {
		total = throwSum(e.Throw, system.Modifiers(e.Modifiers), e.Total)
	}
	p.Lines = lines("Death and Dismemberment: " + total + when(known && e.Bareheaded, ", with no helm"))

	for _, outcome := range e.Consequences {
		amount := strconv.Itoa(outcome.Throw.Total)
		if outcome.Part != "" {
			amount = outcome.Part
			p.Headline += card.Textf(", %s", outcome.Part)
			p.Taps = append(p.Taps, otherPart(e.Who, outcome.Part)...)
		}
		if outcome.Condition != "" {
			amount = conditionWords(outcome)
		}
		if known && outcome.Effect != oldschool.Dead && outcome.Effect != oldschool.Grisly {
			roll := when(len(outcome.Throw.Faces) > 0, ": "+system.Thrown(outcome.Throw))
			phrase := outcome.Effect.Phrase(amount)
			if outcome.Effect == oldschool.Severed {
				phrase = "lost " + amount // an eye is not severed
			}
			p.Lines = append(p.Lines, card.Plain(system.Capital(phrase))+roll)
		}
	}
	p.Lines = append(p.Lines, lines(
		when(known && e.WithBedRest > 0, card.Textf("With bed rest, %s in all", encounter.Count(e.WithBedRest.In(encounter.Week), "week"))),
		when(known && e.Reattach != nil, card.Textf("One hour to reattach or restore it, with %s", either(e.Reattach))),
		when(e.Text != "", card.Textf("-# %s", e.Text)),
	)...)
	return p
}

func otherPart(who encounter.Ref, part string) []system.Tap {
	if who.ID == 0 {
		return nil
	}
	options := map[string]string{"who": system.Handle(who.ID), "from": part}
	return []system.Tap{{Label: "Other part (GM)", Command: relocateCommand, Options: options}}
}

func chartTone(e oldschool.ChartRolled) card.Tone {
	has := func(effects ...oldschool.Effect) bool {
		return slices.ContainsFunc(e.Consequences, func(c oldschool.Consequence) bool { return slices.Contains(effects, c.Effect) })
	}
	switch {
	case has(oldschool.Dead, oldschool.Grisly):
		return card.Deadly
	case has(oldschool.Dying, oldschool.Invalid, oldschool.Severed, oldschool.Broken):
		return card.Severe
	}
	return card.Harm
}

func chartAsked(e oldschool.ChartAsked) system.Passage {
	return system.Passage{
		Headline: card.Textf("%s must roll on the Death and Dismemberment chart", e.Who),
		Tone:     card.Prompt,
		Asks:     e.Who.ID,
		Taps: []system.Tap{{
			Label: card.Shorten("Roll for "+e.Who.Name, 40), Style: card.Danger,
			Command: answerCommand, Options: map[string]string{"who": system.Handle(e.Who.ID)},
		}},
	}
}
