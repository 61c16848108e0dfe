package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"fleshwound/commands/storage"
)

func TestBackupOfABusyFile(t *testing.T) {
	f, path := filled(t)
	f.commit(nil, storage.Change{Game: "g", Revision: 1, Put: list(record("k", "1"))})
	copying, done := context.WithCancel(t.Context())
	var writing sync.WaitGroup
	writing.Go(func() {
		for revision := int64(2); copying.Err() == nil; revision++ {
			f.commit(nil, storage.Change{Game: "g", Revision: revision, Put: list(record("k", fmt.Sprint(revision)))})
		}
	})
	to := newPath(t)
	games, err := Backup(t.Context(), path, to)
	done()
	writing.Wait()
	f.same(4, games, err)

	files, err := filepath.Glob(filepath.Join(filepath.Dir(to), "*"))
	f.same(list(to), files, err)
	if info, err := os.Stat(to); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
	restored := open(t, to)
	restored.holds("001", 1, oddRecords...)
	got, err := restored.store.Load(t.Context(), "g")
	f.same(list(record("k", fmt.Sprint(got.Revision))), got.Records, err)
}

func TestFailedBackupChangesNothing(t *testing.T) {
	f, path := filled(t)
	dir := t.TempDir()
	notes, fresh := filepath.Join(dir, "notes.txt"), filepath.Join(dir, "copy.db")
	f.must(os.WriteFile(notes, []byte("Brom owes 5 gp"), 0o600))
	for _, test := range [][2]string{
		{path, notes}, {path, path}, {path, dir}, {path, ""}, {path, filepath.Join(dir, "absent", "copy.db")},
		{notes, fresh}, {filepath.Join(dir, "absent.db"), fresh}, {InMemory, fresh},
	} {
		if _, err := Backup(t.Context(), test[0], test[1]); err == nil {
			t.Errorf("%q was copied to %q", test[0], test[1])
		}
	}
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	f.same(list(notes), files, err)
	f.same("Brom owes 5 gp", string(f.contents(notes)), nil)
}

func TestCheck(t *testing.T) {
	f, path := filled(t)
	found, err := Check(t.Context(), path)
	f.same(3, found.Games, err)

	dir := t.TempDir()
	found, err = Check(t.Context(), filepath.Join(dir, "new.db"))
	f.same(0, found.Games, err)
	files, err := os.ReadDir(dir)
	f.same(0, len(files), err)
	for url, want := range map[string]error{dir: errNotFile, filepath.Join(dir, "absent", "new.db"): os.ErrNotExist, "": errBadURL} {
		if _, err := Check(t.Context(), url); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", url, err, want)
		}
	}
}
