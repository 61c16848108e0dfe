package commands

import (
	"hash/fnv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/game"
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
		over := card.Card{To: card.ToChannel(), Title: "This fight is over"}
		if !c.Tx.Erased() {
			over.Lines = []card.Text{"`/fight log` has the story."}
		}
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

// changedTrackers keeps, after the commit, the trackers that show something new.
func (c *publisher) changedTrackers(trackers []Tracker, revision int64, told bool) (changed []Tracker) {
	for _, tracker := range trackers {
		if c.Tx.Show(tracker.Channel, digest(tracker.Card), told) || tracker.Ended {
			tracker.Revision = revision
			changed = append(changed, tracker)
		}
	}
	return changed
}
