package keeper

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/cenkalti/backoff/v5"

	"fleshwound/bot/internal/rest"
	"fleshwound/commands/id"
)

const (
	// atOnce keeps edits from using up the rate limit that results need.
	atOnce = 8
	// While Discord is failing, a state is tried again at growing intervals, of up
	// to longestRest gaps. A keeper that is closing tries closingRetries more times.
	longestRest    = 8
	closingRetries = 3
)

// A write puts one state in its place. It runs without the keeper's lock.
type write func() error

// A slot is one thing that is written, one state at a time. The keeper's lock
// guards all but what its pin holds, which belongs to the worker who is writing.
type slot struct {
	key
	line     *line
	revision int64
	updated  time.Time
	// message is the one that the slot writes, once that is known.
	message id.Message
	// next is the newest state that has not been written.
	next write
	// last is the state taken up last, unless writing it failed.
	last write
	// written is when the message was last sent.
	written time.Time
	// wanted has the message sent again, even with nothing new to show.
	wanted bool
	// final is set once a live card has had its last state.
	final bool

	busy bool
	// rest ends the gap after a write.
	rest *time.Timer
	// failing has the rests to come while writes are failing.
	failing *backoff.ExponentialBackOff
	// lateFailures counts those since the keeper began to close.
	lateFailures int
	// dropped is set once the slot is forgotten.
	dropped bool

	// live is a live card's, and pin a tracker's.
	live *live
	pin  *pin
	// venue is the kind of channel, as the newest interaction had it.
	venue Venue
}

// advance reports whether a revision is the newest so far, and notes it.
func (s *slot) advance(revision int64) bool {
	if revision < s.revision {
		return false
	}
	s.revision, s.updated = revision, time.Now()
	return true
}

// offer makes w the slot's next state. It is written at once, unless the slot
// is resting. The caller holds the lock, as for all below until work.
func (k *Keeper) offer(s *slot, w write) {
	if s.next = w; k.wake(s) {
		k.enqueue(s)
	}
}

// offerLater is offer for a state that is not worth writing until it has
// lasted for the gap.
func (k *Keeper) offerLater(s *slot, w write) {
	if s.next = w; k.wake(s) || s.rest != nil && s.rest.Stop() {
		k.pause(s)
	}
}

// wake makes a slot busy, and reports whether it was idle.
func (k *Keeper) wake(s *slot) bool {
	if s.busy {
		return false
	}
	s.busy = true
	k.busy.Add(1)
	return true
}

// enqueue has a slot's next state written, or lets it go if there is none.
func (k *Keeper) enqueue(s *slot) {
	if s.rest = nil; s.next == nil {
		s.busy = false
		k.busy.Done()
		return
	}
	l := s.line
	if l.ready = append(l.ready, s); l.active {
		return
	}
	if l.active, k.queue = true, append(k.queue, l); k.workers < atOnce {
		k.workers++
		go k.work()
	}
}

// drop forgets a slot, and whatever it had yet to write.
func (k *Keeper) drop(s *slot) {
	remove(&s.line.slots, s)
	s.next, s.last, s.dropped = nil, nil, true // nor is a write in flight tried again
	if remove(&s.line.ready, s) || s.rest != nil && s.rest.Stop() {
		k.enqueue(s)
	}
}

// work gives each line one write in turn, until none is waiting.
func (k *Keeper) work() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for len(k.queue) > 0 {
		l := k.queue[0]
		if k.queue = k.queue[1:]; len(l.ready) > 0 {
			k.writeNext(l.take())
		}
		if l.active = len(l.ready) > 0; l.active {
			k.queue = append(k.queue, l)
		}
	}
	k.workers--
}

// writeNext lets go of the lock while it writes.
func (k *Keeper) writeNext(s *slot) {
	w := s.next
	s.next, s.last = nil, w

	k.mu.Unlock()
	err := k.safely(w)
	k.mu.Lock()

	if err != nil {
		s.last = nil
	}
	if rest.Temporary(err) && !s.dropped && s.lateFailures < closingRetries {
		k.retry(s, w)
	} else {
		s.failing = nil
	}
	k.pause(s)
}

// retry keeps a state that met a passing failure, unless a newer one has come.
func (k *Keeper) retry(s *slot, w write) {
	if s.next == nil {
		s.next = w
	}
	if s.failing == nil {
		s.failing = rest.Backoff(2*k.gap, longestRest*k.gap)
	}
	if k.closing {
		s.lateFailures++
	}
}

// sending reports whether a write has reason to send its message, and notes that
// it does.
func (k *Keeper) sending(s *slot, news bool) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !news && !s.wanted {
		return false
	}
	s.written, s.wanted = time.Now(), false
	return true
}

// safely keeps a panic's value out of the log, since it could quote a secret.
func (k *Keeper) safely(w write) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic of type %T", value)
			k.log.Error("recovered from a panic", "error", err, "stack", string(debug.Stack()))
		}
	}()
	return w()
}

// pause has a busy slot rest before its next write.
func (k *Keeper) pause(s *slot) {
	if k.closing {
		k.enqueue(s)
		return
	}
	wait := k.gap
	if s.failing != nil {
		wait = s.failing.NextBackOff()
	}
	s.rest = time.AfterFunc(wait, func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.enqueue(s)
	})
}
