package store

import (
	"fmt"
	"testing"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

func keepsWhatIsOwed(f fixture) {
	noon := time.Unix(1_800_000_000, 0)
	owed := func(key string, stamp int64, shard, minutes int) storage.Owed {
		server := id.Guild(fmt.Sprint((1<<40 + shard) << 22))
		return storage.Owed{
			Key: key, Stamp: stamp, Game: "a", Server: server, Due: noon.Add(time.Duration(minutes) * time.Minute),
			Since: noon.UTC(), Channel: id.Channel(key), Tracker: &storage.OwedTracker{Game: "a", Fight: shard},
		}
	}
	want := func(shards storage.Shards, rows ...storage.Owed) {
		got, err := f.store.Due(f.Context(), noon, shards, 10)
		f.same(rows, got, err)
	}
	x, y, z := owed("x", 2, 0, -2), owed("y", 2, 1, -1), owed("z", 2, 1, 1)
	f.commit(nil, storage.Change{Game: "a", Revision: 1, Owe: list(z, y, x)})
	f.commit(storage.ErrConflict, storage.Change{Game: "a", Revision: 1, Owe: list(owed("lost", 1, 0, -1))})
	want(storage.Shards{}, x, y)
	want(storage.Shards{Count: 4, IDs: list(1, 2)}, y)
	want(storage.Shards{Only: x.Server}, x)

	f.commit(nil, storage.Change{Settle: list(owed("x", 1, 0, 0)), Postpone: list(owed("y", 1, 1, 9))})
	want(storage.Shards{}, x, y)
	f.commit(nil, storage.Change{Settle: list(owed("x", 3, 0, 0)), Postpone: list(owed("y", 2, 1, 9))})
	want(storage.Shards{})

	z = owed("z", 3, 1, 0)
	f.commit(nil, storage.Change{Owe: list(z)})
	want(storage.Shards{}, z)
	x.Game = ""
	f.commit(nil, storage.Change{Game: "a", Revision: 2, Erase: true, Owe: list(x)})
	want(storage.Shards{}, x)
}

func TestTheRowsOfTheSecondReleaseAreReadPastADamagedOne(t *testing.T) {
	f := open(t, newPath(t))
	const head = `{"since":"2026-12-30T06:34:49Z","channel":"5",`
	var want []storage.Owed
	for at, row := range []struct {
		data string
		owed storage.Owed
	}{
		{head, storage.Owed{}},
		{head + `"card":8}`, storage.Owed{Card: 8}},
		{head + `"clocks":true}`, storage.Owed{Clocks: true}},
		{head + `"erase":true}`, storage.Owed{Erase: true}},
		{
			head + `"tracker":{"game":"a","fight":2,"ended":true,"message":"77"}}`,
			storage.Owed{Tracker: &storage.OwedTracker{Game: "a", Fight: 2, Ended: true, Message: "77"}},
		},
	} {
		owed := row.owed
		owed.Key, owed.Due = fmt.Sprint(at), time.UnixMilli(int64(at))
		if row.data != head {
			owed.Since, owed.Channel = time.Date(2026, time.December, 30, 6, 34, 49, 0, time.UTC), "5"
		}
		_, err := f.writer().db.Exec(`INSERT INTO duties VALUES ($1, 0, '', '', 0, $2, $3)`, owed.Key, at, []byte(row.data))
		f.must(err)
		want = append(want, owed)
	}
	got, err := f.store.Due(t.Context(), time.Now(), storage.Shards{}, 10)
	f.same(want, got, err)
}
