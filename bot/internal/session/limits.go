package session

import (
	"maps"
	"sync"
	"time"

	"fleshwound/commands/id"
)

const (
	// One person may use commandLimit commands in any commandWindow, and be
	// given suggestions typingLimit times.
	commandLimit  = 30
	typingLimit   = 60
	commandWindow = 10 * time.Second
	// With busyAt interactions in hand the bot refuses more, and with fullAt
	// it has no room even to say so.
	busyAt = 4096
	fullAt = 2 * busyAt
	// remembered is how many finished interactions are known as duplicates. The
	// store knows more, but none that was refused or that changed nothing.
	remembered = 4096
)

// inHand holds the interactions that have arrived and are not yet finished.
type inHand struct {
	mu     sync.Mutex
	ids    map[id.Interaction]struct{}
	closed bool
	all    sync.WaitGroup
	// finished is a ring of those that are in ids only to be known again.
	finished [remembered]id.Interaction
	oldest   int
	// count is how many are not finished.
	count int
}

// add takes an interaction, unless it has come before or there is no room.
func (h *inHand) add(interaction id.Interaction) (taken, busy bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, twice := h.ids[interaction]; twice || h.closed || h.count == fullAt {
		return false, false
	}
	if h.ids == nil {
		h.ids = map[id.Interaction]struct{}{}
	}
	h.ids[interaction] = struct{}{}
	h.all.Add(1)
	h.count++
	return true, h.count > busyAt
}

func (h *inHand) remove(interaction id.Interaction) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.ids, h.finished[h.oldest])
	h.finished[h.oldest], h.oldest = interaction, (h.oldest+1)%remembered
	h.count--
	h.all.Done()
}

// close takes no more, and waits for those in hand.
func (h *inHand) close() {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.all.Wait()
}

// userLimit holds when each person's recent commands came, oldest first.
type userLimit struct {
	most   int
	mu     sync.Mutex
	recent map[id.User][]time.Time
}

// allow counts a command, if the person has one left. A refused one is free.
func (u *userLimit) allow(user id.User, now time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	times := u.recent[user]
	for len(times) > 0 && now.Sub(times[0]) >= commandWindow {
		times = times[1:]
	}
	if len(times) == u.most {
		return false
	}
	if u.recent == nil {
		u.recent = map[id.User][]time.Time{}
	}
	u.recent[user] = append(times, now)
	return true
}

// forget frees the people who have no recent command.
func (u *userLimit) forget(now time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	maps.DeleteFunc(u.recent, func(_ id.User, times []time.Time) bool { return now.Sub(times[len(times)-1]) >= commandWindow })
}
