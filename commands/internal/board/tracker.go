// Package board shows a fight in words and buttons: the tracker, the turn and
// how everyone is.
package board

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// Tracker returns the pinned tracker. When everyone does not fit, it
// leaves out the fallen, and then shows the part of the order that is up.
func Tracker(c *call.Call, fight *game.Fight) card.Card {
	view := c.Tx.PlayerView()
	board := boardOf(c, fight, view)
	tracker := card.Card{To: card.ToChannel(), Title: board.title, Lines: board.lines(board.seats), Tone: card.Prompt, Rows: Controls(c, fight, fight.Scene.Prompt(view))}
	if tracker.Body().Len() <= card.MaxBody {
		return tracker
	}

	seats := slices.DeleteFunc(slices.Clone(board.seats), func(s seat) bool { return s.fallen })
	if card.Join(board.lines(seats), "\n").Len() > pageRoom {
		up := max(0, slices.IndexFunc(seats, func(s seat) bool { return s.up }))
		seats = board.page(slices.Concat(seats[up:], seats[:up]))
	}
	rest := card.Textf("-# And %d more: `/fight status` lists everyone.", len(board.seats)-len(seats))
	tracker.Lines = append(board.lines(seats), rest)
	return tracker
}

// pageRoom leaves a page's body room for one more line.
const pageRoom = card.MaxBody - 100

// A board is a fight in words, for one viewer.
type board struct {
	title card.Text
	notes []card.Text
	seats []seat
}

type seat struct {
	section, line card.Text
	up, fallen    bool
}

func boardOf(c *call.Call, fight *game.Fight, view system.View) board {
	from := fight.Scene.Board(view)
	b := board{title: Heading(fight, view)}
	if notes := card.Join(from.Notes, " · "); notes != "" {
		b.notes = append(b.notes, "-# "+notes)
	}
	// A foe who has attacked is done. A player says when they are.
	attacked := func(m encounter.Member) bool {
		return m.Self().Side == encounter.Foes && fight.Scene.Turn().Who.ID == 0 && fight.Scene.Acted(m)
	}
	waiting := slices.DeleteFunc(fight.Scene.Waiting(), attacked)
	if fight.Decided() {
		waiting = nil
	}
	if fight.Scene.Turn().Who.ID == 0 {
		b.notes = append(b.notes, waitLines(fight.Scene, crowd.Visible(view, waiting))...)
	}
	for _, s := range from.Seats {
		if view.Sees(s.Who.Self().Ref()) {
			up := slices.Contains(waiting, s.Who)
			s.Done = s.Done || attacked(s.Who)
			b.seats = append(b.seats, seat{s.Section, seatLine(c, s, up, view), up, !crowd.Exposed(s.Who)})
		}
	}
	return b
}

func seatLine(c *call.Call, s system.Seat, up bool, view system.View) card.Text {
	self := s.Who.Self()
	mark, name := card.Text("▫️"), card.Plain(self.Name)
	switch {
	case !crowd.Alive(s.Who):
		return card.Join([]card.Text{"💀", s.Lead, "~~" + name + "~~ dead" + s.Epitaph}, " ")
	case up:
		mark, name = "▶️", "**"+name+"**"
	case s.Done && encounter.Standing(s.Who):
		mark = "✔️"
	}
	return card.Join([]card.Text{mark, s.Lead, name}, " ") + " · " + card.Join([]card.Text{Condition(c, s.Who, view), s.Detail}, " · ")
}

// lines returns the board's notes and some of its seats, under their headings.
func (b board) lines(seats []seat) []card.Text {
	lines := slices.Clone(b.notes)
	var section card.Text
	for _, s := range seats {
		if s.section != section {
			section = s.section
			lines = append(lines, "**"+section+"**")
		}
		lines = append(lines, s.line)
	}
	return lines
}

// page returns as many of the seats as fit on a card, and at least one.
func (b board) page(seats []seat) []seat {
	room := pageRoom - card.Join(b.notes, "\n").Len()
	for i, s := range seats {
		if room -= s.line.Len() + 1; i == 0 || s.section != seats[i-1].section {
			room -= s.section.Len() + len("****\n")
		}
		if room < 0 && i > 0 {
			return seats[:i]
		}
	}
	return seats
}

// Pages is the whole tracker as the caller may know it, on as many cards as it takes.
func Pages(c *call.Call, fight *game.Fight) []card.Card {
	b := boardOf(c, fight, c.View())
	var pages []card.Card
	for rest := b.seats; len(rest) > 0 || pages == nil; {
		seats := b.page(rest)
		page := card.Card{To: card.ToChannel(), Title: b.title, Lines: b.lines(seats), Tone: card.Prompt}
		if c.IsGM() {
			page.To, page.Tone = card.ToCaller(), card.Secret
		}
		pages, rest, b.notes, b.title = append(pages, page), rest[len(seats):], nil, "Continued"
	}
	return pages
}
