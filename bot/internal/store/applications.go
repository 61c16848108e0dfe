package store

import (
	"context"
	"database/sql"
	"errors"

	"fleshwound/commands/storage"
)

const (
	gamesByApplication = `SELECT application, count(*) FROM games WHERE server <> '' GROUP BY application`
	// gamesBySoleApplication reads version 2 as migration 3 will.
	gamesBySoleApplication = `SELECT coalesce((SELECT min(application) FROM registrations HAVING count(DISTINCT application) = 1), ''),
		count(*) FROM games WHERE server <> ''`
)

// Contents are what a database holds.
type Contents struct {
	Games int
	// Applications has the games that have been played in a server.
	Applications storage.Census
}

// contentsOf reads a database that has had a number of migrations.
func contentsOf(ctx context.Context, db *sql.DB, version int) (found Contents, err error) {
	err = db.QueryRowContext(ctx, "SELECT count(*) FROM games").Scan(&found.Games)
	if err != nil || version == 1 {
		return found, err
	}
	query := gamesByApplication
	if version == 2 {
		query = gamesBySoleApplication
	}
	found.Applications, err = (&catalog{reads: db}).census(ctx, query)
	return found, err
}

func (c *catalog) census(ctx context.Context, query string) (storage.Census, error) {
	census := storage.Census{}
	return census, c.each(ctx, c.engine.patience, func(rows *sql.Rows) error {
		var application string
		var games int
		err := rows.Scan(&application, &games)
		census[application] = games
		return err
	}, query)
}

// Adopt gives an application every game and server of a database, and counts the
// games that were not its own. It clears every mark of removal, so that each
// server has the whole time to invite it.
func Adopt(ctx context.Context, url, application string) (games int, err error) {
	if Absent(url) {
		return 0, about(url, errAbsent)
	}
	opened, err := Open(ctx, url)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	d, stored := opened.(*database)
	if !stored {
		return 0, nil
	}
	census, err := d.Applications(ctx)
	if err != nil {
		return 0, about(url, err)
	}
	// The games go last, so that no failure leaves them under an old mark.
	for _, statement := range []string{
		`INSERT INTO servers (application, id, removed_at) SELECT DISTINCT CAST($1 AS TEXT), id, 0 FROM servers WHERE true
			ON CONFLICT (application, id) DO UPDATE SET removed_at = 0`,
		`DELETE FROM servers WHERE application <> $1`,
		`UPDATE games SET application = $1 WHERE server <> ''`,
	} {
		if err := d.change(ctx, statement, []any{application}); err != nil {
			return 0, about(url, err)
		}
	}
	return census.Others(application) + census.Unknown(), nil
}
