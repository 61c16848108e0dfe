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

	// Locate notes that a game was played in a server. It does nothing to a
	// game that does not exist.
	Locate(ctx context.Context, game id.Game, server id.Guild, at time.Time) error
	// GamesOf lists a server's games that were last located before a time.
	GamesOf(ctx context.Context, server id.Guild, before time.Time) ([]id.Game, error)

	// Servers returns those that the bot is or was in, each with when it was
	// removed, or else the zero time.
	Servers(ctx context.Context) (map[id.Guild]time.Time, error)
	// SetServers adds or replaces those given, all or none.
	SetServers(ctx context.Context, servers map[id.Guild]time.Time) error
	// DropServer forgets a server.
	DropServer(ctx context.Context, server id.Guild) error
}

// Found is where a search met its text, in any order.
type Found struct {
	// Games have it in a record, and Journals in an entry.
	Games    []id.Game
	Journals []string
}
