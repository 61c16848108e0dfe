package store

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"
	"strings"
	"time"

	"fleshwound/commands/storage"
)

// Due implements [storage.Store]. It reads no row that is not yet due.
func (c *catalog) Due(ctx context.Context, by time.Time, shards storage.Shards, limit int) (due []storage.Duty, err error) {
	query := `SELECT name, stamp, game, server, due_at, data FROM duties WHERE due_at <= $1 AND ($3 = '' OR server = $3)`
	if shards.Count > 0 {
		ids := []string{"-1"} // a list cannot be empty
		for _, shard := range shards.IDs {
			ids = append(ids, strconv.Itoa(shard))
		}
		query += fmt.Sprintf(` AND shard_key %% %d IN (%s)`, shards.Count, strings.Join(ids, ", "))
	}
	err = c.each(ctx, c.engine.patience, func(rows *sql.Rows) error {
		var duty storage.Duty
		var at int64
		err := rows.Scan(&duty.Key, &duty.Stamp, &duty.Game, &duty.Server, &at, &duty.Data)
		duty.Due = time.UnixMilli(at)
		due = append(due, duty)
		return err
	}, query+` ORDER BY due_at LIMIT $2`, by.UnixMilli(), limit, string(shards.Only))
	return due, err
}

func (t *transaction) applyToDuties(change *storage.Change) {
	for _, duty := range change.Settle {
		t.exec(t.settle, duty.Key, duty.Stamp)
	}
	for _, duty := range change.Postpone {
		t.exec(t.postpone, duty.Key, duty.Stamp, duty.Due.UnixMilli())
	}
	for _, duty := range change.Owe {
		t.exec(t.owe, duty.Key, duty.Stamp, string(duty.Game), string(duty.Server), storage.ShardKey(duty.Server), duty.Due.UnixMilli(), duty.Data)
	}
}
