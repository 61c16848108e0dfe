package tribe8

import (
	"cmp"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

func (s adapter) Narrate(event encounter.Event, view system.View) system.Passage {
	switch e := event.(type) {
	case tribe8.Attacked:
		return narrateAttack(e, view)
	case tribe8.Opposed:
		return narrateOpposed(e, view)
	case tribe8.Asked:
		return narrateAsked(e, view)
	case tribe8.Treated:
		return narrateTreated(e, view)
	case tribe8.Worsened:
		return narrateWorsened(e)
	case tribe8.Lapsed:
		return system.Passage{Headline: card.Textf("%s's waiting attack comes to nothing", e.Attacker)}
	case tribe8.Fled:
		return aside(card.Textf("%s has fled.", e.Who))
	case tribe8.SetLost:
		return aside(card.Textf("%s loses the set by defending.", e.Who))
	case tribe8.Tested:
		return narrateTest(e, view)
	case tribe8.KnockedOut:
		return narrateKnockout(e, view)
	case tribe8.Shocked:
		p := system.Passage{Headline: card.Textf("%s is dying of System Shock", e.Who), Tone: card.Deadly}
		return explained(p, view.Knows(e.Who),
			card.Textf("Wound penalties of %d reach System Shock %d. The GM takes it from here.", e.Penalty, e.Shock))
	case tribe8.Damaged:
		p := system.Passage{Headline: card.Textf("%s takes %d damage: %s", e.Who, e.Damage, woundName(e.Wound)), Tone: woundTone(e.Wound)}
		return explained(p, view.Knows(e.Who), card.Textf("Against thresholds %s", e.Thresholds))
	case tribe8.Healed:
		p := system.Passage{Headline: card.Textf("%s is healed of a %s", e.Who, woundName(e.Wound)), Tone: card.Good}
		return explained(p, e.From != e.To, card.Textf("No longer %s.", e.From))
	case tribe8.Pushed:
		return narratePush(e, view)
	case tribe8.InitiativeRolled:
		p := aside(card.Textf("%s, initiative: %s", e.Who, rollText(e.Roll, view.Knows(e.Who))))
		p.Brief = system.Ranking{{Who: e.Who, Total: e.Total}}
		return p
	case encounter.Surprised:
		side := map[encounter.Side]card.Text{encounter.Party: "Party", encounter.Foes: "Foes"}[e.Side]
		return aside(side + " surprised: they lose round 1.")
	case tribe8.Declared:
		return s.narrateDeclared(e, view)
	case tribe8.Bumped:
		p := narrateBump(e)
		p.Listed = true
		return p
	case tribe8.Interrupted:
		return system.Passage{
			Headline: card.Textf("%s interrupts %s", e.Who, e.Whom),
			Lines:    []card.Text{card.Textf("At -%d on this round's actions. Next gives the turn back.", e.Cost)},
		}
	}
	return system.Passage{}
}

// aside is a passage too slight for a headline.
func aside(line card.Text) system.Passage { return system.Passage{Lines: []card.Text{line}} }

// sequel is an aside about the target of the last blow.
func sequel(line card.Text, brief system.Sequel) system.Passage {
	return system.Passage{Lines: []card.Text{line}, Brief: brief}
}

// explained adds a line to a passage, if it is called for.
func explained(p system.Passage, calledFor bool, line card.Text) system.Passage {
	if calledFor {
		p.Lines = append(p.Lines, line)
	}
	return p
}

// rollText shows a roll: "best of (6, 2, 2) + 2 AGI = 8", or the total alone
// for a viewer who may not know the roller's numbers.
func rollText(r tribe8.Roll, known bool) card.Text {
	notes := entered(r)
	if r.Fumble {
		notes = " (fumble)" + notes
	}
	switch {
	case r.Idle:
		return card.Textf("**%d**", r.Total)
	case !known:
		return system.Total(r.Total) + notes
	}
	sum := "best of " + system.Faces(r.Faces) + system.Plus(max(0, r.Value-6), "for sixes")
	switch r.Level {
	case 0:
		sum, notes = "lower of "+system.Faces(r.Faces), " (unskilled)"+notes
	case 1:
		sum = system.Rolled(6, r.Faces...)
	}
	if r.EmergencyDice > 0 {
		notes = card.Textf(" (with %d ED)", r.EmergencyDice) + notes
	}
	if !r.Ruined() {
		sum += system.Modifiers(r.Modifiers)
	}
	return sum + system.Equals(r.Total) + notes
}

func entered(r tribe8.Roll) card.Text {
	if r.Entered {
		return " (real dice, entered)"
	}
	return ""
}

// namedRoll is rollText after the skill's name.
func namedRoll(r tribe8.Roll, known bool) card.Text {
	return card.Plain(cmp.Or(system.Capital(r.Name), "Roll")) + ": " + rollText(r, known)
}

func woundName(w tribe8.Wound) card.Text {
	return [...]card.Text{"no wound", "Flesh Wound", "Deep Wound", "Instant Death"}[w]
}

func woundTone(w tribe8.Wound) card.Tone {
	return [...]card.Tone{card.Neutral, card.Harm, card.Severe, card.Deadly}[w]
}

func narrateTest(e tribe8.Tested, view system.View) system.Passage {
	known := view.Knows(e.Who)
	against := card.Textf(", against %d", e.Threshold)
	// A balance test's threshold holds the shield's DM, and a push's the levels.
	if e.Kind == tribe8.BalanceTest && !view.Knows(e.By) || e.Kind != tribe8.KnockoutTest && !known {
		against = ""
	}
	line := namedRoll(e.Roll, known) + against

	switch {
	case e.Kind == tribe8.WorseningTest:
		return aside(card.Textf("%s's untreated wound. %s", e.Who, line))
	case e.Kind == tribe8.PushTest:
		return aside(line)
	case e.Kind == tribe8.KnockoutTest && e.Passed:
		return sequel(card.Textf("%s stays conscious. %s", e.Who, line), "stays conscious")
	case e.Kind == tribe8.KnockoutTest:
		return sequel(card.Textf("%s fails the knockout test. %s", e.Who, line), "")
	case e.Kind == tribe8.BalanceTest && e.Passed:
		return sequel(card.Textf("%s keeps their balance. %s", e.Who, line), "keeps their balance")
	case e.Kind == tribe8.BalanceTest:
		fall := tribe8.OffBalance
		if e.Fumble {
			fall = tribe8.Prone
		}
		return system.Passage{
			Headline: card.Textf("%s is knocked %s", e.Who, fall), Tone: card.Harm,
			Lines: []card.Text{line, "That is -1 on every roll through the next round."},
		}
	}
	return narrateCheck(e, known, line)
}

func narrateCheck(e tribe8.Tested, known bool, line card.Text) system.Passage {
	verdict, tone := card.Text("failure"), card.Harm
	switch {
	case e.Fumble && !e.Passed:
		verdict, tone = "fumble", card.Severe
	case e.Threshold == 0:
		verdict, tone, line = card.Textf("%d", e.Total), card.Neutral, namedRoll(e.Roll, known)
	case e.Draw:
		verdict, tone = "a draw", card.Neutral
	case e.Passed:
		verdict, tone = "success", card.Good
	}
	if margin := e.Total - e.Threshold; e.Threshold > 0 && margin != 0 && known && !e.Ruined() {
		verdict += card.Textf(" by %d", max(margin, -margin))
	}
	return system.Passage{Headline: subject(e.Who, e.Roll) + ": " + verdict, Lines: []card.Text{line}, Tone: tone}
}

// subject names a check: "Mana tests Melee".
func subject(who encounter.Ref, r tribe8.Roll) card.Text {
	switch {
	case who.Name == "":
		return "Test"
	case r.Name == "":
		return card.Textf("%s's test", who)
	}
	return card.Textf("%s tests %s", who, r.Name)
}

func narrateKnockout(e tribe8.KnockedOut, view system.View) system.Passage {
	p := system.Passage{Headline: card.Textf("%s is knocked out", e.Who), Tone: card.Severe}
	if view.Knows(e.Who) {
		p.Headline += card.Textf(" for %s", span(encounter.Duration(e.Face)*e.Unit))
		p.Lines = []card.Text{card.Textf("%ss out: %s", system.Capital(strings.TrimPrefix(span(e.Unit), "1 ")), system.Rolled(6, e.Face))}
	}
	return p
}

func narratePush(e tribe8.Pushed, view system.View) system.Passage {
	p := system.Passage{Headline: card.Textf("%s pushes their Strength: %s", e.Who, woundName(e.Wound)), Tone: woundTone(e.Wound)}
	if e.Wound == tribe8.NoWound {
		p.Tone = card.Good
	}
	p = explained(p, view.Knows(e.Who), card.Textf("Up %s to STR %+d, until their next attack or STR check, or the end of the round.",
		encounter.Count(e.Levels, "level"), e.STR))
	return explained(p, e.Again, "That is more than once in a scene: they should buy the Strength with experience.")
}

func (s adapter) narrateDeclared(e tribe8.Declared, view system.View) system.Passage {
	if e.Early {
		return system.Passage{} // its maker has a receipt, and everyone hears it in its place
	}
	p := s.declaration(e, view)
	p.Listed = true
	return p
}

// receipt words early declarations for whoever made them.
func receipt(rules *tribe8.Rules, early []tribe8.Declared, view system.View) card.Card {
	var story narration.Story
	for _, e := range early {
		story = append(story, adapter{rules: rules}.declaration(e, view))
	}
	told := story.Card()
	told.Tone, told.Replace = card.Secret, true
	told.Lines = append(told.Lines, "Only you can see this until their place comes. You can change it until then.")
	return told
}

func (s adapter) declaration(e tribe8.Declared, view system.View) system.Passage {
	p := system.Passage{Headline: card.Textf("%s declares %s", e.Who, action(e, view))}
	if m, err := s.rules.Maneuver(e.Maneuver); err == nil && m.Figures() != "" {
		p.Lines = append(p.Lines, card.Textf("This round: %s", m.Figures()))
	}
	p = explained(p, e.Move != "", card.Textf("%s: %s", system.Capital(string(e.Move)), s.rules.MovementFigures(e.Move)))
	p = explained(p, e.Actions > 1, card.Textf("%d actions, each at %d", e.Actions, 1-e.Actions))
	return explained(p, e.Changed, "A changed action: -1 on what they do")
}

func narrateBump(e tribe8.Bumped) system.Passage {
	effect := card.Textf("Initiative %d this round, winning ties.", e.Score)
	if e.ByPlace {
		effect = "One place earlier this round."
	}
	return system.Passage{
		Headline: card.Textf("%s bumps their initiative", e.Who),
		Lines:    []card.Text{card.Textf("%s Emergency Dice left: %d.", effect, e.Left)},
	}
}
