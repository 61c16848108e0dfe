package storage

import (
	"context"
	"time"

	"fleshwound/commands/id"
)

// A Catalog answers questions that span games. A [Store] need not be one, but
// without it nobody's data can be found, and no removal from a server is noted.
type Catalog interface {
	// Search finds where some bytes are stored. It reads everything.
	Search(ctx context.Context, text string) (Found, error)

	// Locate notes where a game was played. It does nothing to a game that does
	// not exist.
	Locate(ctx context.Context, game id.Game, home Home, at time.Time) error
	// GamesOf lists the games that were last located in a home, before a time.
	GamesOf(ctx context.Context, home Home, before time.Time) ([]id.Game, error)
	// Applications counts the games that have been located.
	Applications(ctx context.Context) (Census, error)

	// Servers returns those that an application is or was in, each with when it
	// was removed, or else the zero time.
	Servers(ctx context.Context, application string) (map[id.Guild]time.Time, error)
	// SetServers adds or replaces those given, all or none.
	SetServers(ctx context.Context, application string, servers map[id.Guild]time.Time) error
	// DropServer forgets that an application was in a server.
	DropServer(ctx context.Context, home Home) error
}

// A Home is a server, and the Discord application through which it is played.
type Home struct {
	// Application is empty if it is not known.
	Application string
	Server      id.Guild
}

// A Census counts games by their [Home.Application].
type Census map[string]int

// Unknown counts the games whose application is not known.
func (c Census) Unknown() int { return c[""] }

// Others counts the games that are known to be of any application but one.
func (c Census) Others(application string) (games int) {
	for other, count := range c {
		if other != application && other != "" {
			games += count
		}
	}
	return games
}

// Found is where a search met its text, in any order.
type Found struct {
	// Games have it in a record, and Journals in an entry.
	Games    []id.Game
	Journals []string
}
