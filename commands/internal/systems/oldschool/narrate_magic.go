package oldschool

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

// narrateMagic words what powers, spells and the maneuvers with no attack do.
func narrateMagic(event encounter.Event, view system.View) system.Passage {
	switch e := event.(type) {
	case oldschool.Cast:
		return spellCast(e, view)
	case oldschool.Stricken:
		return stricken(e, view)
	case oldschool.Unaffected:
		// A power that has done nothing has not shown itself.
		if e.Touch && !view.Knows(e.By) {
			return system.Passage{}
		}
		return system.Passage{Lines: lines(card.Textf("%s is not affected by %s", e.Who, e.Cause))}
	case oldschool.SaveAsked:
		return system.Passage{Headline: card.Textf("%s must save against %s", e.Who, e.Cause), Tone: card.Prompt, Asks: e.Who.ID, Taps: []system.Tap{saveTap(e.Who)}}
	case oldschool.Regrew:
		return regrew(e, view)
	case oldschool.Refreshed:
		return system.Passage{Lines: lines(when(view.Knows(e.Who), card.Textf("%s has back what they had spent", e.Who)))}
	case oldschool.Readied:
		headline := card.Textf("%s: %s", e.Who, system.Spoken(e.Maneuver)) + when(e.Weapon != "", card.Textf(" (%s)", e.Weapon))
		return system.Passage{Headline: headline, Lines: lines(card.Textf("Until the enemy has acted: %s", e.Summary))}
	case oldschool.Overruled:
		return system.Passage{Lines: lines(card.Textf("-# By the rules, %s %s. The GM allows it.", e.Who, e.Reason))}
	case oldschool.Reminded:
		return system.Passage{Headline: card.Textf("Yours to apply, for %s: %s", e.Who, strings.Join(e.Notes, "; ")), ForGM: true}
	case oldschool.TooLate:
		return system.Passage{Headline: card.Textf("It is too late to reattach %s's %s", e.Who, e.Part), Tone: card.Severe}
	}
	return system.Passage{}
}

func everyone(first encounter.Ref, rest []encounter.Ref) card.Text {
	return nameAll(append([]encounter.Ref{first}, rest...))
}

func nameAll(all []encounter.Ref) card.Text {
	list := make([]string, len(all))
	for i, who := range all {
		list[i] = who.Name
	}
	return crowd.Fold(list)
}

func spellCast(e oldschool.Cast, view system.View) system.Passage {
	p := system.Passage{Headline: card.Textf("%s casts %s", e.Who, e.Spell)}
	switch {
	case e.Power:
		p.Headline = card.Textf("%s uses its %s", e.Who, strings.TrimSpace(e.Kind+" "+e.Spell))
	case e.Innate:
		p.Headline = card.Textf("%s tries to %s", e.Who, e.Spell)
	}
	if seen := slices.DeleteFunc(slices.Clone(e.Targets), func(who encounter.Ref) bool { return !view.Sees(who) }); e.Unworked && len(seen) > 0 {
		p.Headline += " on " + nameAll(seen)
	}
	roll := func(what card.Text, t *dice.Throw) card.Text {
		if t == nil || !view.Knows(e.Who) {
			return ""
		}
		return what + ": " + throwSum(*t, "", t.Total)
	}
	p.Lines = lines(
		roll("Turning", e.Roll), roll("Hit dice affected", e.HitDice), roll("How many", e.Group), roll("Damage", e.Damage),
		when(e.Failed, "Nobody is affected."),
		when(e.Unworked, "The GM rules what it does."+when(e.Text != "", card.Textf(" %s", e.Text))),
	)
	return p
}

// conditionWords says "paralyzed for 3 turns", with the time that stands.
func conditionWords(c oldschool.Consequence) string {
	if c.Outlasted {
		c.Lasts = c.Remains
	}
	if c.Lasts == 0 {
		return c.Condition
	}
	return c.Condition + " for " + c.Lasts.Roughly(oldschool.RoundLength, encounter.GameTurn)
}

func stricken(e oldschool.Stricken, view system.View) system.Passage {
	who, count := everyone(e.Who, e.With), 1+len(e.With)
	p := system.Passage{Tone: card.Harm}
	var said []card.Text
	for _, c := range e.Consequences {
		amount := strconv.Itoa(c.Throw.Total)
		switch c.Effect {
		case oldschool.Imposes:
			verb := narration.Plural(count, "is ", "are ")
			if c.Condition == "fled" || c.Condition == "surrendered" {
				verb = narration.Plural(count, "has ", "have ")
			}
			said = append(said, verb+card.Plain(conditionWords(c)))
			if e.After.Status == encounter.Up {
				p.Tone = card.Neutral
			}
			if len(c.Throw.Faces) > 0 {
				p.Lines = append(p.Lines, "How long: "+throwSum(c.Throw, "", c.Throw.Total))
			}
			p.Lines = append(p.Lines, lines(when(c.Outlasted, "-# The earlier one lasts longer, and stands."))...)
		case oldschool.Ends:
			said, p.Tone = append(said, card.Textf("is no longer %s", c.Condition)), card.Good
		case oldschool.Revives:
			said, p.Tone = append(said, "lives again"), card.Good
		case oldschool.Attaches:
			said = append(said, "is latched onto")
		case oldschool.Dead, oldschool.Grisly:
		case oldschool.Drain:
			said, p.Tone = append(said, card.Textf("is %s", c.Effect.Phrase(amount))), card.Severe
			p.Lines = append(p.Lines, lines(standing(e.Who, e.After, view))...)
		default:
			if c.Part != "" {
				amount = c.Part
			}
			p.Lines = append(p.Lines, lines(when(view.Knows(e.Who), card.Plain(system.Capital(c.Effect.Phrase(amount)))))...)
		}
	}
	if e.After.Status == encounter.Dead {
		said, p.Tone = append(said, card.Textf("is slain by %s", e.Cause)), card.Deadly
	}
	if said == nil {
		said = append(said, card.Textf("suffers %s", e.Cause))
	}
	p.Headline = who + " " + card.Join(said, ", and ")
	return p
}

func regrew(e oldschool.Regrew, view system.View) system.Passage {
	switch {
	case e.RisesIn > 0:
		return system.Passage{
			Headline: card.Textf("%s rises in %s, unless fire or acid is put to it", e.Who, encounter.Count(e.RisesIn, "round")),
			Lines:    lines(card.Code(fmt.Sprintf("/damage target:%s amount:1 kind:fire", e.Who.Name))), ForGM: true,
		}
	case e.Stopped:
		return system.Passage{Headline: card.Textf("%s will not rise again", e.Who), ForGM: e.Who.Side == encounter.Foes}
	case e.Rose:
		return system.Passage{Headline: card.Textf("%s rises again", e.Who), Lines: lines(standing(e.Who, e.After, view)), Tone: card.Severe}
	case !view.Knows(e.Who):
		return system.Passage{Lines: lines(card.Textf("%s's wounds are closing", e.Who))}
	}
	cause := when(e.Cause != "", card.Textf(" (%s)", e.Cause))
	return system.Passage{Lines: lines(card.Textf("%s regains %d", e.Who, e.Healed) + cause + ": " + hitPoints(e.After.HP, e.After.MaxHP, e.After.Nonlethal))}
}
