package commands

import (
	"context"
	"fmt"
	"hash/fnv"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/veil"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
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

// An owedTracker is a message that may not show its fight's newest state.
type owedTracker struct {
	Game  id.Game `json:"game"`
	Fight int     `json:"fight"`
	// Ended has Message retired, which the game no longer knows of.
	Ended   bool       `json:"ended,omitempty"`
	Message id.Message `json:"message,omitempty"`
}

func trackerDuty(t wire.Tracker) storage.Duty {
	return storage.Duty{Key: fmt.Sprintf("tracker/%s/%s/%d", t.Game, t.Channel, t.Fight), Stamp: t.Revision}
}

// tracker returns the present state of a fight's tracker. With receipts it is
// worded only when it can be sent, which takes that work off the reply's path.
func (c *publisher) tracker(fight *game.Fight) wire.Tracker {
	t := wire.Tracker{Game: c.Tx.ID(), Channel: fight.Channel, Fight: fight.Number, Message: c.Tx.TrackerMessage(fight.Channel, fight.Number), GMs: c.Tx.GMs()}
	if !c.receipts {
		t.Card = board.Tracker(c.Call, fight).Fit()
	}
	return t
}

// trackers returns the last state of some fights, and the present state of others
// unless it is known to show nothing new. Such an edit would tell players that
// something hidden had happened, so a game just loaded has none unless they were told.
func (c *publisher) trackers(ended []game.EndedFight, moved []*game.Fight, told bool) (trackers []wire.Tracker) {
	for _, fight := range ended {
		over := lastState(!c.Tx.Gone())
		trackers = append(trackers, wire.Tracker{Game: c.Tx.ID(), Channel: fight.Channel, Fight: fight.Number, Message: fight.Message, Card: over, Ended: true, GMs: c.Tx.GMs()})
	}
	for _, fight := range moved {
		t := c.tracker(fight)
		if last, known := c.Tx.Tracking(t.Channel); (known || told) && (c.receipts || last.Shown != digest(t.Card)) {
			trackers = append(trackers, t)
		}
	}
	return trackers
}

// oweTrackers stores that trackers must be shown. One duty stands for every state
// until the newest is sent.
func (c *publisher) oweTrackers(trackers []wire.Tracker) {
	for _, t := range trackers {
		if last, _ := c.Tx.Tracking(t.Channel); !c.receipts || !t.Ended && last.Fight == t.Fight && last.Owed != 0 {
			continue
		}
		now, duty := c.Env.Now(), trackerDuty(t)
		duty.Stamp, duty.Server, duty.Due = c.Tx.Revision()+1, c.Place.Guild, now.Add(headStart)
		duty.Data = chore{Since: now, Channel: t.Channel, Tracker: &owedTracker{t.Game, t.Fight, t.Ended, t.Message}}.encode()
		if !t.Ended { // even a deleted game's tracker must be unpinned
			duty.Game = t.Game
		}
		c.Tx.Owe(duty)
	}
}

// track notes that a tracker's state is committed.
func (c *publisher) track(t wire.Tracker) {
	tracking, _ := c.Tx.Tracking(t.Channel)
	if tracking.Fight = t.Fight; c.receipts && !t.Ended {
		tracking.Owed = t.Revision
	} else {
		tracking.Shown, tracking.Owed = digest(t.Card), 0
	}
	c.Tx.Track(tracking)
}

// TrackerOwed returns which state of which tracker a duty is for, with no card.
func TrackerOwed(duty storage.Duty) (tracker wire.Tracker, ok bool) {
	ch, err := choreOf(duty)
	if err != nil || ch.Tracker == nil {
		return tracker, false
	}
	return wire.Tracker{Game: ch.Tracker.Game, Channel: ch.Channel, Fight: ch.Tracker.Fight, Revision: duty.Stamp}, true
}

// WordTracker gives a tracker its card and message as they now stand, and reports
// whether that differs from what was last shown. If its fight has ended
// meanwhile, it has no card: the last state follows. See [Options.Receipts].
func (s *Service) WordTracker(ctx context.Context, t wire.Tracker) (worded wire.Tracker, news bool, err error) {
	if t.Ended {
		return t, true, nil
	}
	defer recoverFault(&err)
	c, err := s.callOfNobody(ctx, t.Game, wire.Request{Place: wire.Place{Channel: t.Channel}})
	if err != nil {
		return t, false, err
	}
	defer c.Tx.Close()
	c = veil.Seen(c)
	fight := c.Fight()
	if fight == nil || fight.Number != t.Fight {
		return t, false, c.Tx.Err()
	}
	t.Card, t.Message = board.Tracker(c, fight).Fit(), c.Tx.TrackerMessage(t.Channel, t.Fight)
	last, _ := c.Tx.Tracking(t.Channel)
	return t, last.Shown != digest(t.Card), c.Tx.Err()
}

// TrackerPosted stores which message tracks a fight. It does nothing if that
// fight is over.
func (s *Service) TrackerPosted(ctx context.Context, tracker wire.Tracker, message id.Message) error {
	return s.note(ctx, tracker.Game, func(tx *game.Tx) {
		if fight := tx.Fight(tracker.Channel); fight != nil && fight.Number == tracker.Fight {
			tx.SetTrackerMessage(fight, message)
		}
	})
}

// TrackerShown notes that a state of a tracker has reached its channel, or never can.
func (s *Service) TrackerShown(ctx context.Context, t wire.Tracker) error {
	if !t.Ended && t.Card.Title != "" {
		if outdated, err := s.noteShown(ctx, t); outdated || err != nil {
			return err
		}
	}
	return s.settle(ctx, trackerDuty(t))
}

// noteShown reports whether a newer state is owed, whose duty must then stay.
func (s *Service) noteShown(ctx context.Context, t wire.Tracker) (outdated bool, err error) {
	tx, err := s.env.Games.Edit(ctx, t.Game, s.env.Dice)
	if err != nil {
		return false, err
	}
	defer tx.Close()
	tracking, known := tx.Tracking(t.Channel)
	if known && tracking.Fight != t.Fight {
		return false, nil
	}
	tracking.Fight, tracking.Shown = t.Fight, digest(t.Card)
	if tracking.Owed <= t.Revision {
		tracking.Owed = 0
	}
	tx.Track(tracking)
	return tracking.Owed != 0, nil
}

// retrack returns the present state of a tracker that is owed, and of its
// fight's live card.
func (s *Service) retrack(ctx context.Context, duty storage.Duty, ch chore) (wire.Reply, error) {
	owed := ch.Tracker
	c, err := s.callOfNobody(ctx, owed.Game, wire.Request{Place: wire.Place{Guild: duty.Server, Channel: ch.Channel}})
	if err != nil {
		return wire.Reply{}, err
	}
	defer c.Tx.Close()
	c = veil.Seen(c)
	p, revision := s.publisher(c), max(duty.Stamp, c.Tx.Revision())
	if owed.Ended {
		over := wire.Tracker{Game: owed.Game, Channel: ch.Channel, Fight: owed.Fight, Revision: duty.Stamp, Message: owed.Message, Card: lastState(c.Tx.Exists()), Ended: true}
		return wire.Reply{Trackers: []wire.Tracker{over}}, nil
	}
	fight := c.Fight()
	if fight == nil || fight.Number != owed.Fight {
		return wire.Reply{}, s.settle(ctx, duty)
	}
	reply := wire.Reply{Trackers: []wire.Tracker{p.tracker(fight)}}
	reply.Trackers[0].Revision = revision
	if live := c.Tx.LiveCard(ch.Channel); live.Fight == fight.Number && live.Message != "" {
		reply.Edits = []wire.Edit{{Channel: ch.Channel, Revision: revision, Message: live.Message, Card: p.compose(fight, p.prompt(fight), &live)}}
	}
	return reply, c.Tx.Err()
}

// lastState is the tracker of a fight that has ended.
func lastState(logged bool) card.Card {
	over := card.Card{To: card.ToChannel(), Title: "This fight is over"}
	if logged {
		over.Lines = []card.Text{"`/fight log` has the story."}
	}
	return over
}
