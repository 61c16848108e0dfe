package keeper

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"fleshwound/bot/internal/rest"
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

// offer makes w the message's next state. It is written at once, unless the message
// is resting. The caller holds the lock, as for all below until work.
func (k *Keeper) offer(m *message, w write) {
	m.next = w
	if k.wake(m) {
		k.enqueue(m)
	}
}

// offerLater is offer for a state that is not worth writing until it has
// lasted for the gap.
func (k *Keeper) offerLater(m *message, w write) {
	m.next = w
	if k.wake(m) || m.rest != nil && m.rest.Stop() {
		k.pause(m)
	}
}

// wake makes a message busy, and reports whether it was idle.
func (k *Keeper) wake(m *message) bool {
	if m.busy {
		return false
	}
	m.busy = true
	k.busy.Add(1)
	return true
}

// enqueue has a message's next state written, or lets it go if there is none.
func (k *Keeper) enqueue(m *message) {
	m.rest = nil
	if m.next == nil {
		m.busy = false
		k.busy.Done()
		return
	}
	k.places++
	m.ready = k.places
	if m.in.active {
		return
	}
	m.in.active, k.queue = true, append(k.queue, m.in)
	if k.workers < atOnce {
		k.workers++
		go k.work()
	}
}

// drop forgets a message, and whatever it had yet to write.
func (k *Keeper) drop(m *message) {
	m.in.messages = slices.DeleteFunc(m.in.messages, func(other *message) bool { return other == m })
	m.next, m.last, m.dropped = nil, nil, true // nor is a write in flight tried again
	if m.ready != 0 || m.rest != nil && m.rest.Stop() {
		m.ready = 0
		k.enqueue(m)
	}
}

// work gives each channel one write in turn, until none is waiting.
func (k *Keeper) work() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for len(k.queue) > 0 {
		in := k.queue[0]
		k.queue = k.queue[1:]
		if m := in.first(); m != nil {
			k.writeNext(m)
		}
		in.active = in.first() != nil
		if in.active {
			k.queue = append(k.queue, in)
		}
	}
	k.workers--
}

// writeNext lets go of the lock while it writes.
func (k *Keeper) writeNext(m *message) {
	w := m.next
	m.next, m.last, m.ready = nil, w, 0

	k.mu.Unlock()
	err := k.safely(w)
	k.mu.Lock()

	if err != nil {
		m.last = nil
	}
	if rest.Temporary(err) && !m.dropped && m.lateFailures < closingRetries {
		k.retry(m, w)
	} else {
		m.failing = nil
	}
	k.pause(m)
}

// retry keeps a state that met a passing failure, unless a newer one has come.
func (k *Keeper) retry(m *message, w write) {
	if m.next == nil {
		m.next = w
	}
	if m.failing == nil {
		m.failing = rest.Backoff(2*k.gap, longestRest*k.gap)
	}
	if k.closing {
		m.lateFailures++
	}
}

// sending reports whether a write has reason to send its message, and notes that
// it does.
func (k *Keeper) sending(m *message, news bool) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !news && !m.wanted {
		return false
	}
	m.written, m.wanted = time.Now(), false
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

// pause has a busy message rest before its next write.
func (k *Keeper) pause(m *message) {
	if k.closing {
		k.enqueue(m)
		return
	}
	wait := k.gap
	if m.failing != nil {
		wait = m.failing.NextBackOff()
	}
	m.rest = time.AfterFunc(wait, func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.enqueue(m)
	})
}
