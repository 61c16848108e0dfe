package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies a SQLite file, as of one moment, while a process may be writing
// to it. The copy is checked before it gets its name, and replaces nothing.
func Backup(ctx context.Context, url, to string) (games int, err error) {
	switch {
	case isPostgres(url):
		return 0, errors.New("backup copies a SQLite file: for PostgreSQL, use pg_dump")
	case !isFile(url):
		return 0, errNoFile
	case !isFile(to):
		return 0, errors.New("a backup goes to a new file: give a path such as backups/monday.db")
	}
	if _, err := os.Lstat(to); err == nil {
		return 0, fmt.Errorf("%s exists, and a backup replaces nothing: give a new name", to)
	}
	draft, err := createIn(filepath.Dir(to))
	if err != nil {
		return 0, err
	}
	defer os.Remove(draft)
	if games, err = snapshot(ctx, url, draft); err != nil {
		return 0, about(url, err)
	}

	// Renaming alone would replace a file that has appeared meanwhile.
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, err
	}
	if err := errors.Join(claim.Close(), os.Rename(draft, to)); err != nil {
		return 0, errors.Join(err, os.Remove(to))
	}
	return games, nil
}

var errNoFile = errors.New("DATABASE_URL must name the SQLite file to copy")

// snapshot fills an empty file, syncs it and checks it.
func snapshot(ctx context.Context, from, to string) (games int, err error) {
	if from, err = findFile(from); err != nil {
		return 0, err
	}
	if to, err = findFile(to); err != nil {
		return 0, err
	}
	db, err := connect(from, readOnly, 1)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	if _, err := db.ExecContext(ctx, "VACUUM INTO $1", to); isDamage(err) {
		return 0, errDamaged
	} else if err != nil {
		return 0, fmt.Errorf("copying it: %w", err)
	}

	file, err := os.OpenFile(to, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return 0, err
	}
	found, err := inspect(ctx, to)
	return found.Games, err
}
