package tribe8

import (
	"cmp"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

func narrateTreated(e tribe8.Treated, view system.View) system.Passage {
	wound := card.Textf("%s's ", e.Who) + woundName(e.Wound)
	switch {
	case e.Wound == tribe8.Death && e.Passed:
		return system.Passage{Headline: card.Textf("%s is stable, thanks to %s", e.Who, e.Healer), Tone: card.Good}
	case e.Wound == tribe8.Death:
		return system.Passage{Headline: card.Textf("%s cannot steady %s, who is still dying", e.Healer, e.Who), Tone: card.Severe}
	case !e.Passed:
		return system.Passage{
			Headline: card.Textf("%s fails to treat ", e.Healer) + wound,
			Lines:    []card.Text{"Another healer can try, or this one in a day."}, Tone: card.Harm,
		}
	}
	p := system.Passage{Headline: card.Textf("%s treats ", e.Healer) + wound, Tone: card.Good}
	return explained(p, view.Knows(e.Who), card.Textf("It heals in %s, and gives its penalty until then.", healingSpan(e.Left)))
}

func narrateWorsened(e tribe8.Worsened) system.Passage {
	if e.Dying {
		return system.Passage{Headline: card.Textf("%s's %s worsens: they are dying", e.Who, woundName(e.Wound)), Tone: card.Deadly}
	}
	return system.Passage{Headline: card.Textf("%s's Flesh Wound worsens to a Deep Wound", e.Who), Tone: card.Severe}
}

// healingSpan is in whole days, rounded up, until the last one.
func healingSpan(left encounter.Duration) string {
	if left < encounter.Day {
		return span(left)
	}
	return encounter.Count(left.In(encounter.Day), "day")
}

func (s adapter) Mending(who encounter.Member) card.Text {
	c := character(who)
	var parts []card.Text
	switch left := s.rules.DiesIn(c); {
	case c.Dead:
		return ""
	case left > 0:
		parts = append(parts, card.Textf("dying, dead in %s unless treated", span(left)))
	case c.Status() == encounter.Dying:
		parts = append(parts, "dying")
	case c.Out > 0 && c.Status() == encounter.Unconscious:
		parts = append(parts, card.Textf("wakes in %s", span(c.Out)))
	}
	for _, w := range []tribe8.Wound{tribe8.Deep, tribe8.Flesh} {
		if n := c.Untreated(w); n > 0 {
			parts = append(parts, card.Textf("%s untreated", encounter.Count(n, string(woundName(w)))))
		}
	}
	soonest := func(a, b tribe8.Treatment) int { return cmp.Compare(a.Left, b.Left) }
	for _, t := range slices.SortedFunc(slices.Values(c.Care.Treated), soonest) {
		parts = append(parts, card.Textf("a %s heals in %s", woundName(t.Wound()), healingSpan(t.Left)))
	}
	return card.Join(parts, ", ")
}
