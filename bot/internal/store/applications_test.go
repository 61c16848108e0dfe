package store

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pressly/goose/v3"

	"fleshwound/bot/internal/testpostgres"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// writeVersion2 makes a database with a game in a marked server, that some applications have started on.
func writeVersion2(t *testing.T, url string, applications ...string) {
	must := func(_ any, err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	driver, dialect := "sqlite", goose.DialectSQLite3
	if isPostgres(url) {
		driver, dialect = "pgx", goose.DialectPostgres
	}
	db, err := sql.Open(driver, url)
	must(db, err)
	defer db.Close()
	files, err := fs.Sub(migrations, "migrations")
	must(files, err)
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable))
	must(provider, err)
	must(provider.UpTo(t.Context(), 2))
	must(db.Exec(`INSERT INTO games (id, revision, server) VALUES ('played', 1, '1'), ('never', 1, '')`))
	must(db.Exec(`INSERT INTO servers (id, removed_at) VALUES ('1', 1000)`))
	for _, application := range applications {
		must(db.Exec(`INSERT INTO registrations (application, server) VALUES ($1, ''), ($1, '1')`, application))
	}
}

func TestOlderMarksAreKeptOnlyIfOneApplicationMadeThem(t *testing.T) {
	type servers = map[id.Guild]time.Time
	for engine, databases := range map[string]func(*testing.T) func() string{
		"SQLite": func(t *testing.T) func() string {
			return func() string { return filepath.Join(t.TempDir(), "games.db") }
		},
		"PostgreSQL": func(t *testing.T) func() string {
			server := testpostgres.New(t)
			return func() string { return server.Database(t) }
		},
	} {
		t.Run(engine, func(t *testing.T) {
			newURL := databases(t)
			for _, c := range []struct {
				started []string
				census  storage.Census
				servers servers
			}{
				{list("app"), storage.Census{"app": 1}, servers{"1": time.Unix(1000, 0)}},
				{list("app", "other"), storage.Census{"": 1}, servers{}},
				{nil, storage.Census{"": 1}, servers{}},
			} {
				url := newURL()
				writeVersion2(t, url, c.started...)
				before, err := Check(t.Context(), url)
				if diff := cmp.Diff(Contents{Games: 2, Applications: c.census}, before); diff != "" || err != nil {
					t.Errorf("%v, before migrating: %s %v", c.started, diff, err)
				}
				f := open(t, url)
				after, err := Check(t.Context(), url)
				f.same(before, after, err)
				kept, err := f.store.Servers(t.Context(), "app")
				f.same(c.servers, kept, err)
				f.must(f.store.Close())

				adopted, err := Adopt(t.Context(), url, "new")
				f.same(1, adopted, err)
				f = open(t, url)
				census, err := f.store.Applications(t.Context())
				f.same(storage.Census{"new": 1}, census, err)
				kept, err = f.store.Servers(t.Context(), "new")
				f.same(servers{"1": {}}, kept, err)
			}
		})
	}
}
