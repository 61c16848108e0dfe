package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"fleshwound/commands/storage"
)

const (
	// maxGroup bounds how long the first change of a group waits for the rest.
	maxGroup = 128
	// interactionLife is how long an interaction is known as a duplicate.
	interactionLife = time.Hour
	// The pauses between a group's attempts double, and add up to 1.5 seconds.
	maxAttempts, firstPause = 6, 50 * time.Millisecond
)

var (
	errClosed    = errors.New("the store is closed")
	errCommitted = errors.New("an earlier attempt was committed")
)

// A writer commits whatever changes are waiting as one transaction, so that
// many games share each sync of the disk: BenchmarkCommit with 64 games is
// several times as fast for it. A lone change waits for no other.
type writer struct {
	db         *sql.DB
	statements *statements
	now        func() time.Time
	engine
	// prunedAt is when interactions were last pruned, in Unix seconds.
	prunedAt int64

	// queue has no buffer, so that a change that is taken is always answered.
	queue   chan pending
	closing <-chan struct{}
	stop    func()
	running sync.WaitGroup
}

// A pending change has a caller waiting for its outcome.
type pending struct {
	change  *storage.Change
	outcome chan error
}

func newWriter(ctx context.Context, db *sql.DB, engine engine) (*writer, error) {
	prepared, err := prepareStatements(ctx, db)
	if err != nil {
		return nil, err
	}
	closing := make(chan struct{})
	w := &writer{
		db: db, statements: prepared, now: time.Now, engine: engine,
		queue: make(chan pending), closing: closing, stop: sync.OnceFunc(func() { close(closing) }),
	}
	w.running.Go(w.run)
	return w, nil
}

// Commit implements [storage.Store]. Once a change is being written, ctx no
// longer counts: the caller must learn what became of it.
func (w *writer) Commit(ctx context.Context, change storage.Change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p := pending{change: &change, outcome: make(chan error, 1)}
	select {
	case w.queue <- p:
		return <-p.outcome
	case <-w.closing:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close waits for the group being written.
func (w *writer) Close() error {
	w.stop()
	w.running.Wait()
	return nil
}

func (w *writer) run() {
	for {
		select {
		case first := <-w.queue:
			w.commit(w.gather(first))
		case <-w.closing:
			return
		}
	}
}

func (w *writer) gather(first pending) []pending {
	group := []pending{first}
	for len(group) < maxGroup {
		select {
		case next := <-w.queue:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// commit answers each change as if it had been committed alone, in order.
// A change rarely fails, so none pays for a savepoint: a failure splits the
// group, and the parts are tried again.
func (w *writer) commit(group []pending) {
	for len(group) > 0 {
		applied, err := w.persist(group)
		if applied > 0 && applied < len(group) {
			w.commit(group[:applied])
			group = group[applied:]
			continue
		}
		settled := group[:max(applied, 1)]
		if err == nil && w.scrub != nil && slices.ContainsFunc(settled, func(p pending) bool { return p.change.Erase || p.change.Scrub }) {
			w.scrub()
		}
		for _, p := range settled {
			p.outcome <- err
		}
		group = group[len(settled):]
	}
}

// persist tries a group until its outcome is its own, and not that of a
// deadlock or a lost connection. A commit whose answer is lost may have taken
// hold, so each attempt stores a receipt, which the next would find.
func (w *writer) persist(group []pending) (applied int, err error) {
	ctx, cancel := w.patience.bound(context.Background())
	defer cancel()
	if w.transient == nil {
		return w.try(ctx, group, "")
	}
	receipt := rand.Text()
	pauses := &backoff.ExponentialBackOff{InitialInterval: firstPause, Multiplier: 2, MaxInterval: time.Second}
	return backoff.Retry(ctx, func() (int, error) {
		applied, err := w.try(ctx, group, receipt)
		switch {
		case errors.Is(err, errCommitted):
			return len(group), nil
		case w.transient(err):
			return len(group), err
		}
		return applied, backoff.Permanent(err)
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxAttempts))
}

// try commits all of a group or none, and counts the changes before the first
// that failed.
func (w *writer) try(ctx context.Context, group []pending, receipt string) (applied int, err error) {
	tx, err := w.db.BeginTx(ctx, nil)
	if err != nil {
		return len(group), err // no change is to blame, and none would fare better alone
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit

	t := transaction{statements: w.statements, ctx: ctx, tx: tx, now: w.now().Unix()}
	if receipt != "" {
		if t.claim(errCommitted, t.remember, receipt, t.now); t.err != nil {
			return len(group), t.err
		}
	}
	for i, p := range group {
		if t.apply(p.change); t.err != nil {
			return i, t.err
		}
	}
	// Pruning every second keeps each pruning small.
	if t.now != w.prunedAt {
		w.prunedAt = t.now
		if t.exec(t.prune, t.now-int64(interactionLife.Seconds())); t.err != nil {
			return len(group), t.err
		}
	}
	return len(group), tx.Commit()
}
