package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fleshwound/bot/internal/testpostgres"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

func TestPostgres(t *testing.T) {
	t.Parallel()
	server := testpostgres.New(t)
	for name, test := range map[string]func(*testing.T, string){
		"processes start together": startTogether, "processes share a game": shareAGame,
		"a deadlock fails nobody": outliveADeadlock, "a silent server": giveUpOnSilence,
		"unfit databases": refuseUnfitDatabases, "transfer": transferWhole, "failed transfers": transferNothing,
	} {
		t.Run(name, func(t *testing.T) { test(t, server.Database(t)) })
	}
	t.Run("a commit's answer is lost", func(t *testing.T) { settleALostAnswer(t, server) })

	url := server.Database(t)
	f := open(t, url)
	f.commit(nil, storage.Change{Game: "g", Revision: 1})
	f.holds("g", 1)
	server.Stop()
	if err := f.store.Commit(t.Context(), storage.Change{Game: "g", Revision: 2}); err == nil || strings.Contains(err.Error(), testpostgres.Password) {
		t.Errorf("with the server down: %v", err)
	}
	server.Start()
	f.holds("g", 1)
	f.commit(nil, storage.Change{Game: "g", Revision: 2})
}

func startTogether(t *testing.T, url string) {
	var starting sync.WaitGroup
	for range 6 {
		starting.Go(func() {
			s, err := Open(t.Context(), url)
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
}

func shareAGame(t *testing.T, url string) {
	one, other := open(t, url), open(t, url)
	one.commit(nil, storage.Change{Interaction: "i", Game: "g", Revision: 1})
	other.commit(storage.ErrDuplicate, storage.Change{Interaction: "i", Game: "g", Revision: 2})
	other.commit(nil, storage.Change{Game: "g", Revision: 2, Put: list(record("k", "first"))})
	one.commit(storage.ErrConflict, storage.Change{Game: "g", Revision: 2, Put: list(record("k", "stale"))})
	one.holds("g", 2, record("k", "first"))
	found, err := Check(t.Context(), url)
	one.same(1, found.Games, err)
}

// outliveADeadlock has two stores write the same rows in opposite orders, slowly.
func outliveADeadlock(t *testing.T, url string) {
	one, other := open(t, url), open(t, url)
	one.exec(`CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.1); RETURN NEW; END'`)
	one.exec(`CREATE TRIGGER dawdle AFTER INSERT ON entries FOR EACH ROW EXECUTE FUNCTION dawdle()`)
	a, b := entry("mail", 1, ""), entry("mail", 2, "")
	var writing sync.WaitGroup
	writing.Go(func() { one.commit(nil, storage.Change{Game: "one", Revision: 1, Write: list(a, b)}) })
	writing.Go(func() { other.commit(nil, storage.Change{Game: "other", Revision: 1, Write: list(b, a)}) })
	writing.Wait()
	one.holds("other", 1)
	other.holds("one", 1)
}

func giveUpOnSilence(t *testing.T, url string) {
	f, blocker := open(t, url), open(t, url)
	tx, err := blocker.writer().db.Begin()
	f.must(err)
	_, err = tx.Exec("LOCK TABLE games")
	f.must(err)

	var limit string
	err = tx.QueryRow("SHOW idle_in_transaction_session_timeout").Scan(&limit)
	f.same("10s", limit, err) // the server would free the lock of a process that has vanished

	reads, writes := f.store.(*database).reader, f.writer()
	reads.patience, writes.patience = patience(50*time.Millisecond), patience(50*time.Millisecond)
	change := storage.Change{Game: "g", Revision: 1}
	if _, err := reads.Load(t.Context(), "g"); err == nil || writes.Commit(t.Context(), change) == nil {
		t.Error("a locked table was read or written")
	}
	reads.patience, writes.patience = 0, 0
	f.must(tx.Rollback())
	f.commit(nil, change)
	f.holds("g", 1)
}

func refuseUnfitDatabases(t *testing.T, url string) {
	f := open(t, url)
	refuses := func(url, want string) {
		t.Helper()
		_, checked := Check(t.Context(), url)
		_, opened := Open(t.Context(), url)
		for _, err := range list(checked, opened) {
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), testpostgres.Password) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
	refuses(strings.Replace(url, "@", "-not@", 1), "password authentication failed")
	refuses(url+"&connect_timeout=soon", "cannot be read")
	refuses(url+"&default_transaction_read_only=on", "read-only")
	f.exec("INSERT INTO " + versionTable + " (version_id, is_applied) VALUES (9999, true)")
	refuses(url, errNewer.Error())
	f.exec("DROP TABLE " + versionTable)
	refuses(url, errForeign.Error())
}

// settleALostAnswer cuts the line just after a commit has been sent.
func settleALostAnswer(t *testing.T, server *testpostgres.Server) {
	listener, err := net.Listen("unix", filepath.Join(server.Dir, ".s.PGSQL.5433"))
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	var armed atomic.Bool
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, filepath.Join(server.Dir, ".s.PGSQL.5432"), func(sent []byte) bool {
				return bytes.Contains(sent, []byte("commit")) && armed.Swap(false)
			})
		}
	}()

	f := open(t, strings.Replace(server.Database(t), "port=5432", "port=5433", 1))
	armed.Store(true)
	f.commit(nil, storage.Change{Interaction: "i", Game: "g", Revision: 1})
	f.same(false, armed.Load(), nil)
	f.holds("g", 1)
}

func relay(client net.Conn, socket string, hangsUp func(sent []byte) bool) {
	defer client.Close()
	server, err := net.Dial("unix", socket)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(client, server)
		client.Close()
	}()
	for buffer := make([]byte, 1<<16); err == nil; {
		var n int
		if n, err = client.Read(buffer); hangsUp(buffer[:n]) {
			client.Close()
		}
		_, _ = server.Write(buffer[:n])
	}
}

var oddRecords = list(record("", ""), record("007", "007"), record("Zoë's", "\x00\xff"))

// filled returns an open SQLite file with three games.
func filled(t *testing.T) (fixture, string) {
	path := newPath(t)
	f := open(t, path)
	for n := range 3 {
		game := id.Game(fmt.Sprint("00", n))
		f.commit(nil, storage.Change{
			Interaction: id.Interaction(game), Game: game, Revision: 1, Put: oddRecords,
			Bind: list(id.Channel(game)), Write: list(entry("log", 1<<60+int64(n), game)),
		})
	}
	return f, path
}

func transferWhole(t *testing.T, url string) {
	source, path := filled(t)
	if _, err := Transfer(t.Context(), path, url); !errors.Is(err, errInUse) {
		t.Errorf("beside a running bot: %v", err)
	}
	source.must(source.store.SetRegistered(t.Context(), "app", "", true))
	source.must(source.store.Close())
	source.must(open(t, url).store.SetRegistered(t.Context(), "app", "", true)) // a bot was started there
	games, err := Transfer(t.Context(), path, url)
	source.same(3, games, err)
	if _, err := Transfer(t.Context(), path, url); !errors.Is(err, errNotEmpty) {
		t.Errorf("the second time: %v", err)
	}

	for _, f := range list(open(t, url), open(t, path)) {
		f.holds("001", 1, oddRecords...)
		f.bound("002", "002")
		f.reads(whole("log"), 1, entry("log", 1<<60+2, "002"))
		f.commit(storage.ErrDuplicate, storage.Change{Interaction: "000"})
		f.commit(nil, storage.Change{Game: "000", Revision: 2})
	}
}

func transferNothing(t *testing.T, url string) {
	source, path := filled(t)
	source.must(source.store.Close())
	target := open(t, url)
	target.exec(`CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.format = 9; RETURN NEW; END'`)
	for _, step := range []struct{ sabotage, want string }{
		{`CREATE TRIGGER garble BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION garble()`, "the entries read back differently"},
		{`ALTER TABLE channels ADD CHECK (id <> '002')`, "copying the channels failed"},
	} {
		target.exec(step.sabotage)
		if _, err := Transfer(t.Context(), path, url); err == nil || !strings.Contains(err.Error(), step.want) {
			t.Errorf("got %v, want %s", err, step.want)
		}
		target.holds("000", 0)
	}
}
