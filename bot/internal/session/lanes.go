package session

import (
	"slices"
	"sync"
)

const (
	// laneLimit is how many commands may wait for one lane.
	laneLimit = 64
	// maxSpares is how many idle goroutines are kept for later jobs.
	maxSpares = 64
)

// lanes runs jobs in order within a lane, and lanes side by side. A lane
// exists only while it has work.
type lanes struct {
	mu      sync.Mutex
	waiting map[string][]job
	// spares wake the goroutines that have finished a job. A new goroutine would
	// spend a tenth of a /roll growing its stack.
	spares []chan turn
	closed bool
}

// A job does its ordered part, and returns the part that needs no order.
type job func() (then func())

// A turn is a job at the head of its lane.
type turn struct {
	lane string
	job  job
}

// add queues a job, unless its lane is full. The empty lane has no order.
func (l *lanes) add(lane string, j job) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue, running := l.waiting[lane]
	switch {
	case lane == "":
		l.start(turn{lane, j})
	case !running:
		if l.waiting == nil {
			l.waiting = map[string][]job{}
		}
		l.waiting[lane] = nil
		l.start(turn{lane, j})
	case len(queue) == laneLimit:
		return false
	default:
		l.waiting[lane] = append(queue, j)
	}
	return true
}

// start gives a turn a goroutine. The caller holds the lock.
func (l *lanes) start(t turn) {
	if last := len(l.spares) - 1; last >= 0 {
		l.spares[last] <- t
		l.spares = l.spares[:last]
		return
	}
	wake := make(chan turn, 1)
	wake <- t
	go l.work(wake)
}

// work hands each lane on before the part of its job that may be slow.
func (l *lanes) work(wake chan turn) {
	for t := range wake {
		then := t.job()
		l.handOn(t.lane)
		then()
		l.rest(wake)
	}
}

func (l *lanes) handOn(lane string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if queue := l.waiting[lane]; len(queue) == 0 {
		delete(l.waiting, lane)
	} else {
		l.start(turn{lane, queue[0]})
		l.waiting[lane] = slices.Delete(queue, 0, 1)
	}
}

// rest keeps a goroutine as a spare, or ends it.
func (l *lanes) rest(wake chan turn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed || len(l.spares) == maxSpares {
		close(wake)
	} else {
		l.spares = append(l.spares, wake)
	}
}

// close ends the spare goroutines, and the others as they finish.
func (l *lanes) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, wake := range l.spares {
		close(wake)
	}
	l.spares, l.closed = nil, true
}
