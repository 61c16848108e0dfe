package session

import (
	"maps"
	"slices"
	"sync"
	"time"

	"fleshwound/commands/id"
)

const (
	// One person may use commandLimit commands in any commandWindow.
	commandLimit  = 30
	commandWindow = 10 * time.Second
	// laneLimit is how many commands may wait for one lane.
	laneLimit = 64
	// With busyAt interactions in hand the bot refuses more, and with fullAt
	// it has no room even to say so.
	busyAt = 4096
	fullAt = 2 * busyAt
	// fileLimit is how many attachments may be in memory.
	fileLimit = 16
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

// lanes runs jobs in order within a lane, and lanes side by side. A lane
// exists only while it has work.
type lanes struct {
	mu      sync.Mutex
	waiting map[string][]job
}

// A job does its ordered part, and returns the part that needs no order.
type job func() (then func())

// add queues a job, unless its lane is full. The empty lane has no order.
func (l *lanes) add(lane string, j job) bool {
	if lane == "" {
		go func() { j()() }()
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	queue, running := l.waiting[lane]
	switch {
	case !running:
		if l.waiting == nil {
			l.waiting = map[string][]job{}
		}
		l.waiting[lane] = nil
		go l.run(lane, j)
	case len(queue) == laneLimit:
		return false
	default:
		l.waiting[lane] = append(queue, j)
	}
	return true
}

// run does one job, and hands the lane on before the part that may be slow.
func (l *lanes) run(lane string, j job) {
	then := j()
	l.mu.Lock()
	if queue := l.waiting[lane]; len(queue) == 0 {
		delete(l.waiting, lane)
	} else {
		go l.run(lane, queue[0])
		l.waiting[lane] = slices.Delete(queue, 0, 1)
	}
	l.mu.Unlock()
	then()
}

// userLimit holds when each person's recent commands came, oldest first.
type userLimit struct {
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
	if len(times) == commandLimit {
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
