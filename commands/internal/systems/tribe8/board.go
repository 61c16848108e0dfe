package tribe8

import (
	"slices"
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// The commands behind this system's controls.
const (
	answerCommand    = "answer"
	chooseCommand    = "choose"
	repeatCommand    = "again"
	interruptCommand = "interrupt"
	bumpCommand      = "fight bump"
)

func declareTap() system.Tap {
	return system.Tap{Label: "Declare", Style: card.Primary, Command: chooseCommand, Lasts: system.ThisFight}
}

// interruptTap interrupts with someone or, given nobody, for whoever taps.
func interruptTap(label string, who encounter.ID) system.Tap {
	tap := system.Tap{Label: label, Command: interruptCommand, Lasts: system.ThisTurn}
	if who != 0 {
		tap.Options = map[string]string{"who": system.Handle(who)}
	}
	return tap
}

// answerTaps are the defenses that someone is asked to choose among, with
// their name if the buttons could be taken for another's.
func answerTaps(asked tribe8.Asked, named bool) (taps []system.Tap) {
	var suffix string
	if named {
		suffix = ": " + asked.Target.Name
	}
	for _, with := range asked.Choices {
		tap := answerTap(with)
		tap.Label, tap.Options["attack"] = tap.Label+suffix, strconv.Itoa(asked.Number)
		taps = append(taps, tap)
	}
	return taps
}

// answerTap meets the oldest attack that whoever taps may answer.
func answerTap(with tribe8.Defense) system.Tap {
	labels := map[tribe8.Defense]string{tribe8.Dodge: "Dodge", tribe8.Parry: "Parry", tribe8.NoDefense: "Hold the set"}
	return system.Tap{Label: labels[with], Style: card.Primary, Command: answerCommand, Lasts: system.ThisFight, Options: map[string]string{"with": string(with)}}
}

// maxAsked is how many defenders the tracker gives buttons of their own.
const maxAsked = 2

// questionNotes returns the tracker's notes on the attacks that wait.
func questionNotes(open []tribe8.Asked) (notes []card.Text) {
	if len(open) > maxAsked {
		return []card.Text{card.Textf("%s and %d others must choose a defense", open[0].Target, len(open)-1)}
	}
	for _, asked := range open {
		notes = append(notes, card.Textf("%s must choose a defense", asked.Target))
	}
	return notes
}

// questionTaps returns the tracker's buttons for the attacks that wait.
func questionTaps(open []tribe8.Asked) (taps []system.Tap) {
	if len(open) <= maxAsked {
		for _, asked := range open {
			taps = append(taps, answerTaps(asked, asked.Crowded)...)
		}
		return taps
	}
	for _, with := range []tribe8.Defense{tribe8.Dodge, tribe8.Parry, tribe8.NoDefense} {
		if slices.ContainsFunc(open, func(asked tribe8.Asked) bool { return slices.Contains(asked.Choices, with) }) {
			taps = append(taps, answerTap(with))
		}
	}
	return taps
}

func (s scene) Board(view system.View) system.Board {
	var board system.Board
	if s.fight.Sparring() {
		board.Notes = append(board.Notes, "Sparring")
	}
	declaring := s.Turn().Phase == encounter.Declare
	if declaring {
		board.Notes = append(board.Notes, "Declaring from the bottom up")
	}
	board.Notes = append(board.Notes, card.Textf("New initiative in round %d", s.fight.NextRoll()))
	asked := s.asked(view)
	board.Notes = append(board.Notes, questionNotes(asked)...)

	order := s.fight.Order()
	if declaring {
		order = s.fight.DeclarationOrder()
		slices.Reverse(order)
	}
	for _, c := range order {
		seat := system.Seat{Who: c, Lead: card.Textf("`%d`", s.rules.Score(c)), Done: c.Round.Done || declaring && c.Round.Spoke}
		if encounter.Standing(c) {
			seat.Detail = s.detail(c, asked, view)
		}
		board.Seats = append(board.Seats, seat)
	}
	return board
}

// asked returns the open questions that the viewer may know of.
func (s scene) asked(view system.View) []tribe8.Asked {
	return slices.DeleteFunc(s.fight.Questions(), func(a tribe8.Asked) bool { return a.Queued || !view.Witnesses(a) })
}

// Taps offers what someone whom the viewer can see is able to do.
func (s scene) Taps(view system.View) []system.Tap {
	anyone := func(can func(*tribe8.Character) bool) bool {
		return slices.ContainsFunc(s.fight.Roster(), func(c *tribe8.Character) bool { return view.Sees(c.Ref()) && can(c) })
	}
	turn, taps := s.Turn(), []system.Tap{declareTap()}
	if turn.Phase == encounter.Act {
		taps[0].Style = card.Ordinary
	} else if anyone(func(c *tribe8.Character) bool { return c.LastDeclared.Made() && !c.Round.Spoke }) {
		taps = append(taps, system.Tap{Label: "Same as last round", Command: repeatCommand, Lasts: system.ThisTurn})
	}
	if view.Sees(turn.Who) && anyone(func(c *tribe8.Character) bool { _, err := s.fight.InterruptCost(c); return err == nil }) {
		taps = append(taps, interruptTap("Interrupt", 0))
	}
	if anyone(func(c *tribe8.Character) bool { return s.fight.MayBump(c) == nil }) {
		taps = append(taps, system.Tap{Label: "Bump", Command: bumpCommand, Lasts: system.ThisTurn})
	}
	return append(questionTaps(s.asked(view)), taps...)
}

// detail says what someone has declared, and what else shapes their round.
func (s scene) detail(c *tribe8.Character, asked []tribe8.Asked, view system.View) card.Text {
	d := c.Declared()
	if view.GM {
		d = c.Round.Declaration
	}
	var target encounter.Ref
	if named, ok := s.fight.Roster().Find(d.Target); ok {
		target = named.Ref()
	}
	parts := []card.Text{action(d.Maneuver, d.Text, target, view)}
	add := func(holds bool, text card.Text) {
		if holds {
			parts = append(parts, text)
		}
	}
	add(d.Actions > 1, card.Textf("%d actions", d.Actions))
	add(c.Round.Early && view.GM, "declared early")
	add(c.Declared().Maneuver != "" && c.Round.Maneuver == "", "given up")
	add(c.Round.Maneuver != "" && c.Round.Maneuver != d.Maneuver && (d.Made() || c.Round.Maneuver != tribe8.PlainAttack), card.Textf("used %s", system.Spoken(c.Round.Maneuver)))
	add(slices.ContainsFunc(asked, func(a tribe8.Asked) bool { return a.Target.ID == c.ID }), "**must defend**")
	add(c.Round.SetSpent, "set spent")
	add(c.Round.Surprised, "surprised")
	add(c.Round.Bumped, "bumped")
	add(c.Round.Interrupt > 0, "interrupting")
	return card.Join(parts, ", ")
}

// action words a declaration, leaving out a target whom the viewer cannot see.
func action(maneuver, text string, target encounter.Ref, view system.View) card.Text {
	words := card.Plain(system.Spoken(maneuver))
	if text != "" {
		words = card.Textf("“%s”", text)
	}
	if target.ID != 0 && view.Sees(target) {
		words += card.Textf(" → %s", target)
	}
	return words
}
