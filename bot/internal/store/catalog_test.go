package store

import (
	"slices"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

func searches(f fixture) {
	found := storage.Entry{Journal: "log/b", Seq: 1, Format: 1, Data: []byte("\x00é 42%")}
	f.commit(nil, storage.Change{Game: "a", Revision: 1, Put: list(record("x", "<42%>"), record("y", "42%"))})
	f.commit(nil, storage.Change{Game: "b", Revision: 1, Put: list(record("x", "421")), Write: list(found, entry("other", 1, ""))})
	f.commit(nil, storage.Change{Scrub: true})
	got, err := f.store.Search(f.Context(), "42%")
	f.same(storage.Found{Games: list[id.Game]("a"), Journals: list("log/b")}, got, err)
}

func keepsServers(f fixture) {
	ctx, noon := f.Context(), time.Unix(1_800_000_000, 0)
	for _, game := range list[id.Game]("old", "new", "unknown") {
		f.commit(nil, storage.Change{Game: game, Revision: 1})
	}
	f.must(f.store.Locate(ctx, "old", "1", noon))
	f.must(f.store.Locate(ctx, "absent", "1", noon))
	f.must(f.store.Locate(ctx, "new", "1", noon))
	f.must(f.store.Locate(ctx, "new", "1", noon.Add(time.Hour)))
	games, err := f.store.GamesOf(ctx, "1", noon.Add(time.Hour))
	f.same(list[id.Game]("old"), games, err)
	games, err = f.store.GamesOf(ctx, "", noon)
	f.same(list[id.Game](), games, err)

	f.must(f.store.SetServers(ctx, map[id.Guild]time.Time{"1": {}, "2": noon, "3": noon}))
	f.must(f.store.SetServers(ctx, map[id.Guild]time.Time{"1": noon, "2": {}}))
	f.must(f.store.DropServer(ctx, "3"))
	servers, err := f.store.Servers(ctx)
	f.same(map[id.Guild]time.Time{"1": noon, "2": {}}, servers, err)
}

func keepsRegistrations(f fixture) {
	for _, server := range list[id.Guild]("", "1", "1", "2") {
		f.must(f.store.SetRegistered(f.Context(), "app", server, true))
	}
	f.must(f.store.SetRegistered(f.Context(), "app", "2", false))
	f.must(f.store.SetRegistered(f.Context(), "other", "3", true))
	servers, err := f.store.Registered(f.Context(), "app")
	slices.Sort(servers)
	f.same(list[id.Guild]("", "1"), servers, err)
}
