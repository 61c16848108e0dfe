package call

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxQueued is how many pieces of costly work a server can have in hand.
	maxQueued = 4
	// maxWait is how long one waits for its turn.
	maxWait = 15 * time.Second
)

var (
	errOwnQueue = errors.New("this server has several forecasts, imports or exports under way: ask again once they arrive")
	errBusy     = errors.New("the bot is busy with forecasts, imports and exports for others: ask again in a minute")
)

// A Throttle shares out the work that can keep a core busy for a second, so that
// it cannot crowd out play. Each server does one piece at a time, and waits for a
// place in turn with the others. Cheap work never comes here.
type Throttle struct {
	places *semaphore.Weighted

	mu     sync.Mutex
	queues map[string]*queue
}

// A queue is one server's costly work.
type queue struct {
	turn   *semaphore.Weighted
	inHand int
}

// NewThrottle leaves half the cores for play, on a machine that has a few.
func NewThrottle() *Throttle {
	return &Throttle{places: semaphore.NewWeighted(int64(max(2, runtime.GOMAXPROCS(0)/2))), queues: map[string]*queue{}}
}

// Admit waits for a place, which the origin's server has until done is called.
// Someone in direct messages counts as a server.
func (t *Throttle) Admit(ctx context.Context, from Origin) (done func(), err error) {
	server := cmp.Or(string(from.Place.Guild), "@"+string(from.Caller.ID))
	q := t.join(server)
	if q == nil {
		return nil, errOwnQueue
	}
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	if q.turn.Acquire(ctx, 1) != nil {
		t.leave(server)
		return nil, errOwnQueue
	}
	leave := func() {
		q.turn.Release(1)
		t.leave(server)
	}
	if t.places.Acquire(ctx, 1) != nil {
		leave()
		return nil, errBusy
	}
	return func() {
		t.places.Release(1)
		leave()
	}, nil
}

// join returns a server's queue, or nil if that is full.
func (t *Throttle) join(server string) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues[server] == nil {
		t.queues[server] = &queue{turn: semaphore.NewWeighted(1)}
	}
	q := t.queues[server]
	if q.inHand == maxQueued {
		return nil
	}
	q.inHand++
	return q
}

func (t *Throttle) leave(server string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues[server].inHand--; t.queues[server].inHand == 0 {
		delete(t.queues, server)
	}
}

// cheapFile is the size of the largest file that is read without waiting, in bytes.
const cheapFile = 32 << 10

// ResumeCommand is behind the buttons that supply what a refused command lacked, and go on with it.
const ResumeCommand = "resume"

// ReadsMuch reports whether a request has, or goes on with, a file that must wait
// its turn with the [Throttle].
func (o Origin) ReadsMuch() bool {
	if len(o.File) > cheapFile {
		return true
	}
	if !strings.HasPrefix(o.Control, ResumeCommand+"|") {
		return false
	}
	_, options, _ := Expand(o.Control, nil)
	return options.Has("big")
}
