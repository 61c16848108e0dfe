package store

import (
	"context"
	"database/sql"
	"errors"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// A reader answers each question with one statement, and so from one snapshot.
type reader struct {
	gameIn, load, read *sql.Stmt
	patience           patience
}

func newReader(ctx context.Context, db *sql.DB, patience patience) (*reader, error) {
	p := preparer{db: db}
	r := &reader{
		patience: patience,
		gameIn:   p.prepare(ctx, `SELECT game FROM channels WHERE id = $1`),
		load: p.prepare(ctx, `SELECT revision, name, coalesce(format, 0), data
			FROM games LEFT JOIN records ON game = id WHERE id = $1`),
		read: p.prepare(ctx, `SELECT seq, game, format, data FROM entries
			WHERE journal = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq DESC LIMIT $4`),
	}
	return r, p.err
}

// A preparer keeps the first error. Its statements close with the database.
type preparer struct {
	db  *sql.DB
	err error
}

func (p *preparer) prepare(ctx context.Context, query string) (statement *sql.Stmt) {
	if p.err == nil {
		statement, p.err = p.db.PrepareContext(ctx, query)
	}
	return statement
}

// GameIn implements [storage.Store].
func (r *reader) GameIn(ctx context.Context, channel id.Channel) (id.Game, error) {
	ctx, cancel := r.patience.bound(ctx)
	defer cancel()
	var game id.Game
	err := r.gameIn.QueryRowContext(ctx, string(channel)).Scan(&game)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return game, err
}

// Load implements [storage.Store].
func (r *reader) Load(ctx context.Context, game id.Game) (storage.Snapshot, error) {
	ctx, cancel := r.patience.bound(ctx)
	defer cancel()
	rows, err := r.load.QueryContext(ctx, string(game))
	if err != nil {
		return storage.Snapshot{}, err
	}
	defer rows.Close()

	var snapshot storage.Snapshot
	for rows.Next() {
		var key sql.NullString // null in the one row of a game with no records
		var record storage.Record
		if err := rows.Scan(&snapshot.Revision, &key, &record.Format, &record.Data); err != nil {
			return storage.Snapshot{}, err
		}
		if key.Valid {
			record.Key = key.String
			snapshot.Records = append(snapshot.Records, record)
		}
	}
	return snapshot, rows.Err()
}

// Read implements [storage.Store].
func (r *reader) Read(ctx context.Context, span storage.Span, limit int) ([]storage.Entry, error) {
	ctx, cancel := r.patience.bound(ctx)
	defer cancel()
	rows, err := r.read.QueryContext(ctx, span.Journal, span.From, span.Through, max(limit, 0))
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	var entries []storage.Entry
	for rows.Next() {
		entry := storage.Entry{Journal: span.Journal}
		if err := rows.Scan(&entry.Seq, &entry.Game, &entry.Format, &entry.Data); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, rows.Err()
}
