package call

import (
	"errors"
	"runtime"
	"sync"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

var (
	errOwnHeavyWork = errors.New("your last request is still being worked out: ask again once it arrives")
	errHeavyWork    = errors.New("the bot is busy with odds and exports for others: ask again in a few seconds")
)

// A Throttle admits the commands that can keep a core busy for a second, so
// that they cannot crowd out play. Its zero value is ready to use.
type Throttle struct {
	mu      sync.Mutex
	running map[id.User]bool
}

// MaxHeavyWork leaves half the cores for play, on a machine that has a few.
func MaxHeavyWork() int { return max(2, runtime.GOMAXPROCS(0)/2) }

// Admit gives a user a place until they call done, or refuses at once. Nobody
// gets two, so one person cannot take them all.
func (t *Throttle) Admit(user id.User) (done func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.running[user]:
		return nil, errOwnHeavyWork
	case len(t.running) >= MaxHeavyWork():
		return nil, errHeavyWork
	case t.running == nil:
		t.running = map[id.User]bool{}
	}
	t.running[user] = true
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.running, user)
	}, nil
}

// Do runs some work if there is a place for it.
func (t *Throttle) Do(user id.User, work func() ([]card.Card, error)) ([]card.Card, error) {
	done, err := t.Admit(user)
	if err != nil {
		return nil, err
	}
	defer done()
	return work()
}
