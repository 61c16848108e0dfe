package store

import (
	"context"
	"database/sql"

	"fleshwound/commands/storage"
)

// statements are all the ways in which the tables change.
type statements struct {
	remember, prune *sql.Stmt
	create, advance *sql.Stmt
	put, remove     *sql.Stmt
	bind, unbind    *sql.Stmt
	write, trim     *sql.Stmt
	owe, postpone   *sql.Stmt
	settle          *sql.Stmt
	erase           []*sql.Stmt
}

func prepareStatements(ctx context.Context, db *sql.DB) (*statements, error) {
	p := preparer{db: db}
	s := &statements{
		remember: p.prepare(ctx, `INSERT INTO interactions (id, applied_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`),
		prune:    p.prepare(ctx, `DELETE FROM interactions WHERE applied_at < $1`),

		create:  p.prepare(ctx, `INSERT INTO games (id, revision) VALUES ($1, 1) ON CONFLICT DO NOTHING`),
		advance: p.prepare(ctx, `UPDATE games SET revision = revision + 1 WHERE id = $1 AND revision = $2`),

		put: p.prepare(ctx, `INSERT INTO records (game, name, format, data) VALUES ($1, $2, $3, $4)
			ON CONFLICT (game, name) DO UPDATE SET format = excluded.format, data = excluded.data`),
		remove: p.prepare(ctx, `DELETE FROM records WHERE game = $1 AND name = $2`),

		bind:   p.prepare(ctx, `INSERT INTO channels (id, game) VALUES ($1, $2) ON CONFLICT DO NOTHING`),
		unbind: p.prepare(ctx, `DELETE FROM channels WHERE id = $1 AND game = $2`),

		write: p.prepare(ctx, `INSERT INTO entries (journal, seq, game, format, data) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (journal, seq) DO UPDATE SET game = excluded.game, format = excluded.format, data = excluded.data`),
		trim: p.prepare(ctx, `DELETE FROM entries WHERE journal = $1 AND seq BETWEEN $2 AND $3`),

		owe: p.prepare(ctx, `INSERT INTO duties (name, stamp, game, server, shard_key, due_at, data) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (name) DO UPDATE SET stamp = excluded.stamp, game = excluded.game, server = excluded.server,
				shard_key = excluded.shard_key, due_at = excluded.due_at, data = excluded.data`),
		postpone: p.prepare(ctx, `UPDATE duties SET due_at = $3 WHERE name = $1 AND stamp = $2`),
		settle:   p.prepare(ctx, `DELETE FROM duties WHERE name = $1 AND stamp <= $2`),

		erase: []*sql.Stmt{
			p.prepare(ctx, `DELETE FROM games WHERE id = $1`),
			p.prepare(ctx, `DELETE FROM records WHERE game = $1`),
			p.prepare(ctx, `DELETE FROM channels WHERE game = $1`),
			p.prepare(ctx, `DELETE FROM entries WHERE game = $1`),
			p.prepare(ctx, `DELETE FROM duties WHERE game = $1`),
		},
	}
	return s, p.err
}

// A transaction turns changes into statements. After its first error it does
// nothing, and must be rolled back.
type transaction struct {
	*statements
	ctx context.Context
	tx  *sql.Tx
	now int64
	err error
}

func (t *transaction) apply(change *storage.Change) {
	if change.Interaction != "" {
		t.claim(storage.ErrDuplicate, t.remember, string(change.Interaction), t.now)
	}
	if change.Game != "" {
		t.applyToGame(change)
	}
	for _, span := range change.Trim {
		t.exec(t.trim, span.Journal, span.From, span.Through)
	}
	for _, entry := range change.Write {
		t.exec(t.write, entry.Journal, entry.Seq, string(entry.Game), entry.Format, entry.Data)
	}
	t.applyToOwed(change)
}

func (t *transaction) applyToGame(change *storage.Change) {
	game := string(change.Game)
	if change.Revision == 1 {
		t.claim(storage.ErrConflict, t.create, game)
	} else {
		t.claim(storage.ErrConflict, t.advance, game, change.Revision-1)
	}
	if change.Erase {
		for _, statement := range t.erase {
			t.exec(statement, game)
		}
	}
	for _, key := range change.Delete {
		t.exec(t.remove, game, key)
	}
	for _, record := range change.Put {
		t.exec(t.put, game, record.Key, record.Format, record.Data)
	}
	for _, channel := range change.Unbind {
		t.exec(t.unbind, string(channel), game)
	}
	for _, channel := range change.Bind {
		t.claim(storage.ErrConflict, t.bind, string(channel), game)
	}
}

// exec returns the number of rows that a statement changed.
func (t *transaction) exec(statement *sql.Stmt, args ...any) (changed int64) {
	if t.err != nil {
		return 0
	}
	var result sql.Result
	if result, t.err = t.tx.StmtContext(t.ctx, statement).ExecContext(t.ctx, args...); t.err == nil {
		changed, t.err = result.RowsAffected()
	}
	return changed
}

// claim runs a statement that must change a row, or else fails with refusal.
func (t *transaction) claim(refusal error, statement *sql.Stmt, args ...any) {
	if t.exec(statement, args...) == 0 && t.err == nil {
		t.err = refusal
	}
}
