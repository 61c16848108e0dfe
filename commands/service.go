package commands

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/publish"
	"fleshwound/commands/internal/systems"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
	"fleshwound/rules/dice"
)

// A Service runs commands. It is safe for concurrent use.
type Service struct {
	// Outbox has the methods by which a carrier delivers what is owed.
	*publish.Outbox
	env     call.Env
	located located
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
	s := &Service{env: call.Env{
		Games: game.NewCache(store, systems.Plain()), Store: store, Table: table(),
		Dice: &sharedDice{source: options.Dice}, Now: options.Now, Throttle: call.NewThrottle(),
	}}
	s.Outbox = publish.NewOutbox(&s.env)
	return s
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

// Evict drops from memory the games that have been idle for a while. Each
// comes back with its next command.
func (s *Service) Evict(idle time.Duration) { s.env.Games.Evict(idle) }

// WindDown returns a context for work that outlives stopping. Once
// that has ended, light work is still finished, and heavy work is refused at once.
func WindDown(ctx, stopping context.Context) context.Context { return call.WindDown(ctx, stopping) }
