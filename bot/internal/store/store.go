// Package store keeps games in a SQL database. Only sqlite.go knows which one.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"fleshwound/commands/storage"
)

// InMemory is the URL of a store that lasts as long as the process.
const InMemory = "memory"

// A Store is a [storage.Store] that must be closed. Close waits for the
// commit under way; later ones fail.
type Store interface {
	storage.Store
	io.Closer
}

// Open opens the store that a URL names: [InMemory], or the path of a SQLite
// file, which it creates or migrates as needed. It leaves untouched, and
// refuses, a file that is in use, damaged, newer, or another program's.
func Open(ctx context.Context, url string) (Store, error) {
	switch {
	case url == InMemory:
		return memory{storage.NewMemory()}, nil
	case url == "" || strings.Contains(url, "://"): // not quoted: it may hold a password
		return nil, errors.New("this release keeps games in SQLite: give the path of a file, or memory")
	}
	s, err := openSQLite(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", url, err)
	}
	return s, nil
}

type memory struct{ *storage.Memory }

func (memory) Close() error { return nil }

// A database is a [Store] over SQL.
type database struct {
	*reader
	*writer
	// held is what Close releases, last first.
	held []io.Closer
}

func (d *database) Close() (err error) {
	for i := range d.held {
		err = errors.Join(err, d.held[len(d.held)-1-i].Close())
	}
	return err
}
