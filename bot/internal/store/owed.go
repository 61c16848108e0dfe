package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"fleshwound/commands/storage"
)

// Due implements [storage.Store]. It reads no row that is not yet due.
// The table of what is owed keeps its released name, duties.
func (c *catalog) Due(ctx context.Context, by time.Time, shards storage.Shards, limit int) (due []storage.Owed, err error) {
	query := `SELECT name, stamp, game, server, due_at, data FROM duties WHERE due_at <= $1 AND ($3 = '' OR server = $3)`
	if shards.Count > 0 {
		ids := []string{"-1"} // a list cannot be empty
		for _, shard := range shards.IDs {
			ids = append(ids, strconv.Itoa(shard))
		}
		query += fmt.Sprintf(` AND shard_key %% %d IN (%s)`, shards.Count, strings.Join(ids, ", "))
	}
	err = c.each(ctx, c.engine.patience, func(rows *sql.Rows) error {
		var owed storage.Owed
		var at int64
		var data []byte
		err := rows.Scan(&owed.Key, &owed.Stamp, &owed.Game, &owed.Server, &at, &data)
		_ = json.Unmarshal(data, &owed) // a damaged row says nothing, and must not hold up the others
		owed.Due = time.UnixMilli(at)
		due = append(due, owed)
		return err
	}, query+` ORDER BY due_at LIMIT $2`, by.UnixMilli(), limit, string(shards.Only))
	return due, err
}

func (t *transaction) applyToOwed(change *storage.Change) {
	for _, owed := range change.Settle {
		t.exec(t.settle, owed.Key, owed.Stamp)
	}
	for _, owed := range change.Postpone {
		t.exec(t.postpone, owed.Key, owed.Stamp, owed.Due.UnixMilli())
	}
	for _, owed := range change.Owe {
		data, _ := json.Marshal(owed) // it has nothing that can fail
		t.exec(t.owe, owed.Key, owed.Stamp, string(owed.Game), string(owed.Server),
			storage.ShardKey(owed.Server), owed.Due.UnixMilli(), data)
	}
}
