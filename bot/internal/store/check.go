package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// Check finds out whether [Open] would accept a database, and says what it holds.
// It changes nothing, and works beside a process that has the database open.
func Check(ctx context.Context, url string) (found Contents, err error) {
	switch {
	case url == InMemory:
		return found, nil
	case isPostgres(url):
		found, err = checkPostgres(ctx, url)
	case isFile(url):
		found, err = checkFile(ctx, url)
	default:
		return found, errBadURL
	}
	return found, about(url, err)
}

// Absent reports whether a URL names a SQLite file that [Open] would create.
func Absent(url string) bool {
	if !isFile(url) {
		return false
	}
	_, err := findFile(url)
	return errors.Is(err, errAbsent)
}

func checkPostgres(ctx context.Context, url string) (Contents, error) {
	config, err := parsePostgres(url)
	if err != nil {
		return Contents{}, err
	}
	db := pool(config, 1)
	defer db.Close()
	ctx, cancel := context.WithTimeout(ctx, serverPatience)
	defer cancel()
	return inspectPostgres(ctx, db)
}

func checkFile(ctx context.Context, path string) (Contents, error) {
	found, err := findFile(path)
	if errors.Is(err, errAbsent) {
		return Contents{}, checkFolder(filepath.Dir(path))
	}
	if err != nil {
		return Contents{}, err
	}
	file, err := os.OpenFile(found, os.O_RDWR, 0)
	if err != nil {
		return Contents{}, err
	}
	if err := errors.Join(file.Close(), checkFolder(filepath.Dir(found))); err != nil {
		return Contents{}, err
	}
	return inspect(ctx, found)
}

// checkFolder finds out whether SQLite could make its files in a folder.
func checkFolder(dir string) error {
	probe, err := createIn(dir)
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

// createIn makes an empty file with an unused name, for its owner alone.
func createIn(dir string) (path string, err error) {
	file, err := os.CreateTemp(dir, ".fleshwound-*")
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return "", &os.PathError{Op: "cannot write in the folder", Path: dir, Err: failure.Err}
	}
	if err != nil {
		return "", err
	}
	return file.Name(), file.Close()
}
