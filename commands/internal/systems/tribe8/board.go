package tribe8

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// The commands behind this system's controls.
const (
	answerCommand    = "answer"
	chooseCommand    = "choose"
	foesCommand      = "declare foes"
	repeatCommand    = "again"
	interruptCommand = "interrupt"
	bumpCommand      = "fight bump"
)

func declareTap() system.Tap {
	return system.Tap{Label: "Declare", Command: chooseCommand, Lasts: system.ThisFight}
}

// interruptTap interrupts with someone or, given nobody, for whoever taps.
func interruptTap(label string, who encounter.ID) system.Tap {
	tap := system.Tap{Label: label, Command: interruptCommand, Lasts: system.ThisTurn}
	if who != 0 {
		tap.Options = map[string]string{"who": system.Handle(who)}
	}
	return tap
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
