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

var (
	errNewer   = errors.New("a newer release of Fleshwound wrote it, and it was left as it is: upgrade, or use another database")
	errForeign = errors.New("it belongs to another program, and was left as it is: use another database")
)

// checkSchema refuses a database that is not ours, or that has a migration
// that this release lacks, and otherwise says what it holds. listTables is a
// query with a name column.
func checkSchema(ctx context.Context, db *sql.DB, listTables string) (Contents, error) {
	var tables, ours int
	count := `SELECT count(*), count(*) FILTER (WHERE name = $1) FROM (` + listTables + `) AS tables`
	switch err := db.QueryRowContext(ctx, count, versionTable).Scan(&tables, &ours); {
	case err != nil || tables == 0:
		return Contents{}, err
	case ours == 0:
		return Contents{}, errForeign
	}

	known, err := migrations.ReadDir("migrations")
	if err != nil {
		return Contents{}, err
	}
	var version int
	switch err := db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version); {
	case err != nil:
		return Contents{}, fmt.Errorf("reading its version: %w", err)
	case version > len(known):
		return Contents{}, errNewer
	case version == 0:
		return Contents{}, nil
	}
	return contentsOf(ctx, db, version)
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
