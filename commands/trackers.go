package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
)

func digest(c card.Card) uint64 {
	sum := fnv.New64a()
	sum.Write([]byte(c.Title + c.Body()))
	for _, field := range c.Fields {
		sum.Write([]byte(field.Name + field.Value))
	}
	for _, row := range c.Rows {
		for _, control := range row.Controls {
			sum.Write([]byte(control.ID))
		}
	}
	return sum.Sum64()
}

// trackers returns the last state of some fights, and the present state of others.
func (c *publisher) trackers(ended []game.EndedFight, moved []*game.Fight) (trackers []Tracker) {
	for _, fight := range ended {
		over := lastState(!c.Tx.Erased())
		trackers = append(trackers, Tracker{Channel: fight.Channel, Fight: fight.Number, Message: fight.Message, Card: over, Ended: true})
	}
	for _, fight := range moved {
		message := c.Tx.TrackerMessage(fight.Channel, fight.Number)
		trackers = append(trackers, Tracker{Channel: fight.Channel, Fight: fight.Number, Message: message, Card: board.Tracker(c.Call, fight).Fit()})
	}
	for i := range trackers {
		trackers[i].Game, trackers[i].GMs = c.Tx.ID(), c.Tx.GMs()
	}
	return trackers
}

// An owedTracker is a message that may not show its fight's newest state.
type owedTracker struct {
	Game  id.Game `json:"game"`
	Fight int     `json:"fight"`
	// Ended has Message retired, which the game no longer knows of.
	Ended   bool       `json:"ended,omitempty"`
	Message id.Message `json:"message,omitempty"`
}

func trackerDuty(t Tracker) storage.Duty {
	return storage.Duty{Key: fmt.Sprintf("tracker/%s/%s/%d", t.Game, t.Channel, t.Fight), Stamp: t.Revision}
}

// oweTrackers keeps the trackers that show something new, and stores that they
// must be shown.
func (c *publisher) oweTrackers(trackers []Tracker, told bool) []Tracker {
	trackers = slices.DeleteFunc(trackers, func(t Tracker) bool { return !t.Ended && !c.Tx.IsNews(t.Channel, digest(t.Card), told) })
	if !c.receipts {
		return trackers
	}
	for _, t := range trackers {
		now, duty := c.Env.Now(), trackerDuty(t)
		duty.Stamp, duty.Server, duty.Due = c.Tx.Revision()+1, c.Place.Guild, now.Add(headStart)
		duty.Data = chore{Since: now, Channel: t.Channel, Tracker: &owedTracker{t.Game, t.Fight, t.Ended, t.Message}}.encode()
		if !t.Ended { // even a deleted game's tracker must be unpinned
			duty.Game = t.Game
		}
		c.Tx.Owe(duty)
	}
	return trackers
}

// TrackerOwed returns which state of which tracker a duty is for, with no card.
func TrackerOwed(duty storage.Duty) (tracker Tracker, ok bool) {
	var ch chore
	if json.Unmarshal(duty.Data, &ch) != nil || ch.Tracker == nil {
		return tracker, false
	}
	return Tracker{Game: ch.Tracker.Game, Channel: ch.Channel, Fight: ch.Tracker.Fight, Revision: duty.Stamp}, true
}

// TrackerShown notes that a state of a tracker has reached its channel, or never can.
func (s *Service) TrackerShown(ctx context.Context, tracker Tracker) error {
	return s.settle(ctx, trackerDuty(tracker))
}

// retrack returns the present state of a tracker that is owed, and of its
// fight's live card.
func (s *Service) retrack(ctx context.Context, duty storage.Duty, ch chore) (Reply, error) {
	owed := ch.Tracker
	c, err := s.callOfNobody(ctx, owed.Game, Request{Place: Place{Guild: duty.Server, Channel: ch.Channel}})
	if err != nil {
		return Reply{}, err
	}
	defer c.Tx.Close()
	p, revision := s.publisher(c), max(duty.Stamp, c.Tx.Revision())
	if owed.Ended {
		over := Tracker{Game: owed.Game, Channel: ch.Channel, Fight: owed.Fight, Revision: duty.Stamp, Message: owed.Message, Card: lastState(c.Tx.Exists()), Ended: true}
		return Reply{Trackers: []Tracker{over}}, nil
	}
	fight := c.Fight()
	if fight == nil || fight.Number != owed.Fight {
		return Reply{}, s.settle(ctx, duty)
	}
	c.Tx.Veil() // nothing is stored
	reply := Reply{Trackers: p.trackers(nil, []*game.Fight{fight})}
	reply.Trackers[0].Revision = revision
	if live := c.Tx.LiveCard(ch.Channel); live.Fight == fight.Number && live.Message != "" {
		reply.Edits = []Edit{{Channel: ch.Channel, Revision: revision, Message: live.Message, Card: p.compose(fight, &live)}}
	}
	return reply, c.Tx.Err()
}

// callOfNobody locks a game for work that nobody asked for.
func (s *Service) callOfNobody(ctx context.Context, gameID id.Game, r Request) (c *call.Call, err error) {
	c = s.newCall(ctx, r, &call.Command{})
	c.Tx, err = s.env.Games.Edit(ctx, gameID, c.Dice)
	if err != nil {
		return nil, err
	}
	// A caller's ID tells which players' IDs could be real, so it borrows one.
	for _, clock := range c.Tx.Pace(r.Place.Channel).Clocks {
		c.Caller.ID = clock.User
	}
	if gms := c.Tx.GMs(); len(gms) > 0 {
		c.Caller.ID = gms[0]
	}
	c.AsPlayer = true
	return c, nil
}

// lastState is the tracker of a fight that has ended.
func lastState(logged bool) card.Card {
	over := card.Card{To: card.ToChannel(), Title: "This fight is over"}
	if logged {
		over.Lines = []card.Text{"`/fight log` has the story."}
	}
	return over
}
