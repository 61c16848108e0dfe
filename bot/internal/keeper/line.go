package keeper

import (
	"slices"
	"time"

	"fleshwound/commands/id"
)

// A line is one channel's slots. They are written one at a time, so that a
// channel that has used up its own rate limit holds up one worker, and not all.
// The keeper's lock guards it.
type line struct {
	slots []*slot
	// ready are those with a state to write now.
	ready []*slot
	// active is set while the line is in the keeper's queue, or with a worker.
	active bool
	// tokens reach some of the channel's messages.
	tokens []token
}

// A key tells a channel's slots apart.
type key struct {
	kind kind
	game id.Game
	// number is a fight's, or a live card's.
	number int64
}

// A kind is what a slot writes.
type kind int

const (
	tracker kind = iota
	liveCard
	// liveID is the game's record of which message is the live card.
	liveID
)

// line returns a channel's line, making it if it is new. The caller holds the lock.
func (k *Keeper) line(channel id.Channel) *line {
	if k.lines[channel] == nil {
		k.lines[channel] = &line{}
	}
	return k.lines[channel]
}

// where returns the slots that pass a test. A nil line has none.
func (l *line) where(test func(*slot) bool) (found []*slot) {
	if l == nil {
		return nil
	}
	for _, s := range l.slots {
		if test(s) {
			found = append(found, s)
		}
	}
	return found
}

// slot returns a slot, making it if it is new.
func (l *line) slot(at key) *slot {
	if i := slices.IndexFunc(l.slots, func(s *slot) bool { return s.key == at }); i >= 0 {
		return l.slots[i]
	}
	s := &slot{key: at, line: l, updated: time.Now()}
	l.slots = append(l.slots, s)
	return s
}

// take returns the ready slot to write next. What people are looking at goes
// before the stripping of an old card.
func (l *line) take() *slot {
	s := l.ready[max(0, slices.IndexFunc(l.ready, func(s *slot) bool { return !s.final }))]
	remove(&l.ready, s)
	return s
}

// remove takes a slot out of a list, and reports whether it was there.
func remove(list *[]*slot, s *slot) bool {
	at := slices.Index(*list, s)
	if at >= 0 {
		*list = slices.Delete(*list, at, at+1)
	}
	return at >= 0
}
