package commands

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/systems"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
	"fleshwound/rules/dice"
)

// A Service runs commands. It is safe for concurrent use.
type Service struct {
	env         call.Env
	undelivered undelivered
	serials     serials
	located     located
	receipts    bool
	// application is what [Service.SignIn] was told.
	application string
}

// Options are what a test or a console may change about a [Service].
type Options struct {
	// Dice, if set, replaces ChaCha8 seeded from crypto/rand. The service
	// rolls one die at a time on it.
	Dice dice.Source
	// Now, if set, replaces the wall clock.
	Now func() time.Time
	// Receipts promises that [Service.Delivered] and [Service.TrackerShown] will
	// be called. Until they are, direct messages and trackers stay due, and held
	// cards stay stored. A tracker whose fight goes on then comes with no card:
	// [Service.WordTracker] gives it one.
	Receipts bool
}

// New returns a service whose games are kept in a store.
func New(store storage.Store, options Options) *Service {
	if options.Dice == nil {
		var seed [32]byte
		_, _ = rand.Read(seed[:]) // documented never to fail
		options.Dice = dice.NewRandom(seed)
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Service{receipts: options.Receipts, env: call.Env{
		Games: game.NewCache(store, systems.Plain()), Store: store, Table: table(),
		Dice: &sharedDice{source: options.Dice}, Now: options.Now, Throttle: call.NewThrottle(),
	}}
}

type sharedDice struct {
	mu     sync.Mutex
	source dice.Source
}

func (d *sharedDice) Roll(sides int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.source.Roll(sides)
}

// serials hands out numbers that rise with the clock and never repeat.
type serials struct {
	mu   sync.Mutex
	last int64
}

func (s *serials) next(now time.Time) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last = max(s.last+1, now.UnixNano())
	return s.last
}

// Lane names the queue that a request belongs in: those of one lane must be
// run in the order in which they arrived. It is empty for a request that needs
// no order, as is any that is answered with a form. It never waits.
func (s *Service) Lane(r wire.Request) string {
	if cmd, given, _ := s.resolve(r); cmd == nil || cmd.Looks.Holds(given) || cmd.Alone.Holds(given) {
		return ""
	}
	// A lane is named for a channel and not for a game, so that it stays the
	// same while its game is being made or loaded.
	if home, ok := s.env.Games.Home(r.Place.Channel); ok {
		return string(home)
	}
	if home, ok := s.env.Games.Home(r.Place.Parent); ok {
		return string(home)
	}
	if r.Place.Parent != "" {
		return string(r.Place.Parent)
	}
	return string(r.Place.Channel)
}

// note commits a change that is no command's.
func (s *Service) note(ctx context.Context, gameID id.Game, change func(*game.Tx)) (err error) {
	defer recoverFault(&err)
	tx, err := s.env.Games.Edit(ctx, gameID, s.env.Dice)
	if err != nil {
		return err
	}
	defer tx.Close()
	change(tx)
	_, err = tx.Commit(ctx, "", game.Deed{})
	return err
}

// Evict drops from memory the games that have been idle for a while. Each
// comes back with its next command.
func (s *Service) Evict(idle time.Duration) { s.env.Games.Evict(idle) }
