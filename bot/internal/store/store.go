// Package store keeps games in SQLite or PostgreSQL, through the same
// statements and migrations. No error quotes a URL, which may hold a password.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// InMemory is the URL of a store that lasts as long as the process.
const InMemory = "memory"

const maxReaders = 4

// A Store is a [storage.Store] that must be closed. Close waits for the
// commit under way; later ones fail.
type Store interface {
	storage.Store
	Registrations
	io.Closer
}

// Registrations remember where this installation has registered an
// application's commands. The empty server stands for all of them.
type Registrations interface {
	Registered(ctx context.Context, application string) ([]id.Guild, error)
	SetRegistered(ctx context.Context, application string, server id.Guild, registered bool) error
}

// Open opens the store that a URL names: [InMemory], a postgres:// URL, or the
// path of a SQLite file. It creates or migrates the tables as needed. It leaves
// untouched, and refuses, a database that is newer or another program's, and a
// file that is in use or damaged.
func Open(ctx context.Context, url string) (_ Store, err error) {
	var d *database
	switch {
	case url == InMemory:
		return memory{storage.NewMemory()}, nil
	case isPostgres(url):
		d, err = openPostgres(ctx, url)
	case isFile(url):
		d, err = openSQLite(ctx, url)
	default:
		return nil, errBadURL
	}
	if err != nil {
		return nil, about(url, err)
	}
	return d, nil
}

var (
	errBadURL = errors.New("a database is the path of a SQLite file, memory, or a postgres:// URL")
	// serverAddress matches what was meant for a server, and so may hold a password.
	serverAddress = regexp.MustCompile(`(?i)://|^postgres(ql)?:|(^|\s)(host|dbname|password)\s*=`)
)

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

func isFile(url string) bool { return url != "" && url != InMemory && !serverAddress.MatchString(url) }

// about says which database an error concerns.
func about(url string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", Name(url), err)
}

// Name tells people which database a URL names, and never holds a password.
func Name(url string) string {
	if isFile(url) {
		return "SQLite file " + url
	}
	return "PostgreSQL database"
}

type memory struct{ *storage.Memory }

func (memory) Close() error { return nil }

// Only a later process asks where the commands were registered.
func (memory) Registered(context.Context, string) ([]id.Guild, error)      { return nil, nil }
func (memory) SetRegistered(context.Context, string, id.Guild, bool) error { return nil }

// An engine is what sets one kind of database apart. Any field but holds may be zero.
type engine struct {
	// holds is the condition that a row's data has the bytes $1 in it.
	holds    string
	patience patience
	// transient reports whether a transaction that failed may succeed as it is.
	transient func(error) bool
	// scrub removes what an erased game leaves outside the tables.
	scrub func()
}

// A patience is how long a read or a commit may take. Zero is no limit.
type patience time.Duration

func (p patience) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if p == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, time.Duration(p))
}

// A database is a [Store] over SQL.
type database struct {
	*reader
	*writer
	*catalog
	// held is what Close releases, last first.
	held []io.Closer
}

// serve starts reading and writing a database that has been migrated.
func (d *database) serve(ctx context.Context, reads, writes *sql.DB, engine engine) (err error) {
	if d.reader, err = newReader(ctx, reads, engine.patience); err != nil {
		return err
	}
	if d.writer, err = newWriter(ctx, writes, engine); err != nil {
		return err
	}
	d.held = append(d.held, d.writer)
	d.catalog = &catalog{reads: reads, writes: writes, engine: engine, searching: semaphore.NewWeighted(1)}
	return nil
}

func (d *database) Close() (err error) {
	for i := range d.held {
		err = errors.Join(err, d.held[len(d.held)-1-i].Close())
	}
	return err
}
