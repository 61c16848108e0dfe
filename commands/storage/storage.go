// Package storage declares the store that the commands need. It keeps records, which
// load with their game, and journals, which stay in the store until asked for, and
// reads neither. It also keeps a row for each thing that is [Owed].
package storage

import (
	"context"
	"errors"
	"time"

	"fleshwound/commands/id"
)

// A Store keeps games. Its methods are safe for concurrent use.
type Store interface {
	// GameIn returns the game that a channel is bound to, or "" for none.
	GameIn(ctx context.Context, channel id.Channel) (id.Game, error)
	// Load returns a game's records in any order. An unknown game has
	// revision 0 and none.
	Load(ctx context.Context, game id.Game) (Snapshot, error)
	// Read returns the entries of a span of a journal, newest first, and at
	// most limit of them.
	Read(ctx context.Context, span Span, limit int) ([]Entry, error)
	// Commit applies all of a change, durably, or none of it.
	Commit(ctx context.Context, change Change) error
	// Due returns at most limit of some shards' rows that are due by a time,
	// earliest first.
	Due(ctx context.Context, by time.Time, shards Shards, limit int) ([]Owed, error)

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

// The ways in which a commit is turned down.
var (
	// ErrConflict means that the game's revision, or a channel's binding, is
	// not what the change was made from.
	ErrConflict = errors.New("the game was changed by another process")
	// ErrDuplicate means that the interaction has been committed before.
	ErrDuplicate = errors.New("the interaction was already applied")
)

// A Snapshot is a game as last committed.
type Snapshot struct {
	Revision int64
	Records  []Record
}

// A Record is one part of a game.
type Record struct {
	Key string
	// Format is the version of the format that Data is in.
	Format int
	Data   []byte
}

// An Entry is one item of a journal, which its Journal and Seq identify.
type Entry struct {
	Journal string
	Seq     int64
	// Game, if set, is the game that takes this entry with it when erased.
	Game   id.Game
	Format int
	Data   []byte
}

// A Span is the entries of a journal from one Seq through another.
type Span struct {
	Journal       string
	From, Through int64
}

// A Change is everything that one command stores. Its parts apply in the
// order of these fields.
type Change struct {
	// Interaction, if set, is remembered for at least an hour.
	Interaction id.Interaction
	// Game is empty in a change to journals alone.
	Game id.Game
	// Revision is the game's new revision: one more than the stored one.
	Revision int64
	// Erase removes every trace of the game. Nothing else may go with it
	// but what is owed for no game.
	Erase bool

	Delete []string
	Put    []Record
	Unbind []id.Channel
	// Bind lists channels that have no game, and now have this one.
	Bind []id.Channel
	Trim []Span
	// Write adds entries, or replaces those with the same identity.
	Write []Entry
	// Settle removes the rows with these keys, unless they are newer.
	Settle []Owed
	// Postpone gives new due times to the rows with these keys and stamps.
	Postpone []Owed
	// Owe adds rows, or replaces those with the same key.
	Owe []Owed
	// Scrub asks that nothing deleted or replaced so far be left on the disk,
	// as after Erase.
	Scrub bool
}
