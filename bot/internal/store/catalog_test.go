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
	home, theirs := storage.Home{Application: "app", Server: "1"}, storage.Home{Application: "other", Server: "1"}
	for _, game := range list[id.Game]("old", "new", "moved", "unknown") {
		f.commit(nil, storage.Change{Game: game, Revision: 1})
	}
	for _, game := range list[id.Game]("old", "new", "moved", "absent") {
		f.must(f.store.Locate(ctx, game, home, noon))
	}
	f.must(f.store.Locate(ctx, "new", home, noon.Add(time.Hour)))
	f.must(f.store.Locate(ctx, "moved", theirs, noon))
	games, err := f.store.GamesOf(ctx, home, noon.Add(time.Hour))
	f.same(list[id.Game]("old"), games, err)
	games, err = f.store.GamesOf(ctx, storage.Home{}, noon)
	f.same(list[id.Game](), games, err)
	census, err := f.store.Applications(ctx)
	f.same(storage.Census{"app": 2, "other": 1}, census, err)

	f.must(f.store.SetServers(ctx, "app", map[id.Guild]time.Time{"1": {}, "2": noon, "3": noon}))
	f.must(f.store.SetServers(ctx, "app", map[id.Guild]time.Time{"1": noon, "2": {}}))
	f.must(f.store.SetServers(ctx, "other", map[id.Guild]time.Time{"2": noon, "4": {}}))
	f.must(f.store.DropServer(ctx, storage.Home{Application: "app", Server: "3"}))
	f.must(f.store.DropServer(ctx, theirs))
	servers, err := f.store.Servers(ctx, "app")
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
