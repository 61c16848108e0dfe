package store

import (
	"context"
	"database/sql"
	"time"

	"golang.org/x/sync/semaphore"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// searchPatience ends a search in time for its caller to be told.
const searchPatience = patience(10 * time.Minute)

// A catalog answers what spans games, and is the [Registrations]. Its
// statements are rare and safe to repeat, so they are neither prepared nor grouped.
type catalog struct {
	reads, writes *sql.DB
	engine        engine
	// searching leaves all the readers but one for play.
	searching *semaphore.Weighted
}

// each runs a query, and hands each row to scan.
func (c *catalog) each(ctx context.Context, wait patience, scan func(*sql.Rows) error, query string, args ...any) error {
	ctx, cancel := wait.bound(ctx)
	defer cancel()
	rows, err := c.reads.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// into collects the rows of a query with one column.
func into[T ~string](list *[]T) func(*sql.Rows) error {
	return func(rows *sql.Rows) error {
		*list = append(*list, "")
		return rows.Scan(&(*list)[len(*list)-1])
	}
}

// change runs a statement with each set of arguments, in one transaction.
func (c *catalog) change(ctx context.Context, statement string, uses ...[]any) error {
	ctx, cancel := c.engine.patience.bound(ctx)
	defer cancel()
	tx, err := c.writes.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	for _, args := range uses {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// Search implements [storage.Store].
func (c *catalog) Search(ctx context.Context, text string) (found storage.Found, err error) {
	if err := c.searching.Acquire(ctx, 1); err != nil {
		return found, err
	}
	defer c.searching.Release(1)
	if err := c.each(ctx, searchPatience, into(&found.Games), `SELECT DISTINCT game FROM records WHERE `+c.engine.holds, []byte(text)); err != nil {
		return found, err
	}
	err = c.each(ctx, searchPatience, into(&found.Journals), `SELECT DISTINCT journal FROM entries WHERE `+c.engine.holds, []byte(text))
	return found, err
}

// Locate implements [storage.Store].
func (c *catalog) Locate(ctx context.Context, game id.Game, home storage.Home, at time.Time) error {
	// Leaving a row that would not change spares the disk a sync.
	const update = `UPDATE games SET application = $2, server = $3, located_at = $4
		WHERE id = $1 AND (application <> $2 OR server <> $3 OR located_at <> $4)`
	return c.change(ctx, update, []any{string(game), home.Application, string(home.Server), at.Unix()})
}

// GamesOf implements [storage.Store].
func (c *catalog) GamesOf(ctx context.Context, home storage.Home, before time.Time) (games []id.Game, err error) {
	const query = `SELECT id FROM games WHERE application = $1 AND server = $2 AND server <> '' AND located_at < $3`
	err = c.each(ctx, c.engine.patience, into(&games), query, home.Application, string(home.Server), before.Unix())
	return games, err
}

// Applications implements [storage.Store].
func (c *catalog) Applications(ctx context.Context) (storage.Census, error) {
	return c.census(ctx, gamesByApplication)
}

// Servers implements [storage.Store].
func (c *catalog) Servers(ctx context.Context, application string) (map[id.Guild]time.Time, error) {
	servers := map[id.Guild]time.Time{}
	return servers, c.each(ctx, c.engine.patience, func(rows *sql.Rows) error {
		var server id.Guild
		var removed int64
		err := rows.Scan(&server, &removed)
		if servers[server] = (time.Time{}); removed != 0 {
			servers[server] = time.Unix(removed, 0)
		}
		return err
	}, `SELECT id, removed_at FROM servers WHERE application = $1`, application)
}

// SetServers implements [storage.Store].
func (c *catalog) SetServers(ctx context.Context, application string, servers map[id.Guild]time.Time) error {
	var uses [][]any
	for server, removed := range servers {
		uses = append(uses, []any{application, string(server), max(removed.Unix(), 0)})
	}
	return c.change(ctx, `INSERT INTO servers (application, id, removed_at) VALUES ($1, $2, $3)
		ON CONFLICT (application, id) DO UPDATE SET removed_at = excluded.removed_at`, uses...)
}

// DropServer implements [storage.Store].
func (c *catalog) DropServer(ctx context.Context, home storage.Home) error {
	return c.change(ctx, `DELETE FROM servers WHERE application = $1 AND id = $2`, []any{home.Application, string(home.Server)})
}

// Registered implements [Registrations].
func (c *catalog) Registered(ctx context.Context, application string) (servers []id.Guild, err error) {
	err = c.each(ctx, c.engine.patience, into(&servers), `SELECT server FROM registrations WHERE application = $1`, application)
	return servers, err
}

// SetRegistered implements [Registrations].
func (c *catalog) SetRegistered(ctx context.Context, application string, server id.Guild, registered bool) error {
	statement := `DELETE FROM registrations WHERE application = $1 AND server = $2`
	if registered {
		statement = `INSERT INTO registrations (application, server) VALUES ($1, $2) ON CONFLICT DO NOTHING`
	}
	return c.change(ctx, statement, []any{application, string(server)})
}
