package store

import (
	"fmt"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

func keepsDuties(f fixture) {
	noon := time.Unix(1_800_000_000, 0)
	duty := func(key string, stamp int64, shard, minutes int) storage.Duty {
		server := id.Guild(fmt.Sprint((1<<40 + shard) << 22))
		return storage.Duty{Key: key, Stamp: stamp, Game: "a", Server: server, Due: noon.Add(time.Duration(minutes) * time.Minute), Data: []byte(key)}
	}
	want := func(shards storage.Shards, duties ...storage.Duty) {
		got, err := f.store.Due(f.Context(), noon, shards, 10)
		f.same(duties, got, err)
	}
	x, y, z := duty("x", 2, 0, -2), duty("y", 2, 1, -1), duty("z", 2, 1, 1)
	f.commit(nil, storage.Change{Game: "a", Revision: 1, Owe: list(z, y, x)})
	f.commit(storage.ErrConflict, storage.Change{Game: "a", Revision: 1, Owe: list(duty("lost", 1, 0, -1))})
	want(storage.Shards{}, x, y)
	want(storage.Shards{Count: 4, IDs: list(1, 2)}, y)
	want(storage.Shards{Only: x.Server}, x)

	f.commit(nil, storage.Change{Settle: list(duty("x", 1, 0, 0)), Postpone: list(duty("y", 1, 1, 9))})
	want(storage.Shards{}, x, y)
	f.commit(nil, storage.Change{Settle: list(duty("x", 3, 0, 0)), Postpone: list(duty("y", 2, 1, 9))})
	want(storage.Shards{})

	z = duty("z", 3, 1, 0)
	f.commit(nil, storage.Change{Owe: list(z)})
	want(storage.Shards{}, z)
	x.Game = ""
	f.commit(nil, storage.Change{Game: "a", Revision: 2, Erase: true, Owe: list(x)})
	want(storage.Shards{}, x)
}
