package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// versionTable lists the migrations applied. Its name marks a database as ours.
const versionTable = "fleshwound_migrations"

// Migrations are numbered from 1, with no gaps.
//
//go:embed migrations/*.sql
var migrations embed.FS

var errNewer = errors.New("a newer release of Fleshwound wrote it, and it was left as it is: upgrade, or use another database")

// checkVersion refuses a database with a migration that this release lacks.
func checkVersion(ctx context.Context, db *sql.DB) error {
	known, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	var version int
	if err := db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version); err != nil {
		return fmt.Errorf("reading its version: %w", err)
	}
	if version > len(known) {
		return errNewer
	}
	return nil
}

func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating it: %w", err)
	}
	return nil
}
