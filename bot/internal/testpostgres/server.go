// Package testpostgres runs a throwaway PostgreSQL for a test, on a Unix socket
// in a folder of its own.
package testpostgres

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Password is in every URL that a server gives out.
const Password = "the-duke-is-the-lich"

// supervise ends the server when its input closes, so that not even a test
// that is killed leaves one running.
const supervise = `"$0" -D data -k "$1" -c listen_addresses= -c port=5432 -c fsync=off -c shared_buffers=16MB \
	-c deadlock_timeout=20ms >>log 2>&1 & read -r _; kill -INT $!; wait`

// A Server is one PostgreSQL.
type Server struct {
	// Dir holds the socket.
	Dir string
	// Stop ends every connection and the server, until Start.
	Stop func()

	t         testing.TB
	programs  string
	databases atomic.Int32
}

// New starts a server that lasts until the test ends. Where PostgreSQL is not
// installed it skips the test, or fails it if CI is true.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, programs: findPrograms()}
	if s.programs == "" {
		skip(t)
	}
	// A test's own folder is closed to other users, and too long for a socket.
	dir, err := os.MkdirTemp("", "pg")
	s.must(err)
	t.Cleanup(func() { s.must(os.RemoveAll(dir)) })
	s.Dir = dir

	s.must(os.WriteFile(filepath.Join(dir, "password"), []byte(Password), 0o644))
	initdb := s.command(filepath.Join(s.programs, "initdb"),
		"-D", "data", "-U", "gm", "--pwfile=password", "--auth=scram-sha-256", "--no-locale", "--encoding=UTF8", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	s.Start()
	return s
}

// findPrograms looks on the PATH, and then where Debian puts them.
func findPrograms() string {
	if runtime.GOOS == "windows" {
		return ""
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb)
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	return ""
}

func skip(t testing.TB) {
	t.Helper()
	const why = "it needs PostgreSQL's initdb and postgres, on a Unix system"
	if os.Getenv("CI") == "true" {
		t.Fatal(why)
	}
	// Without -v, go test hides all that a passing package prints.
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		fmt.Fprintf(terminal, "SKIP %s: %s\n", t.Name(), why)
		terminal.Close()
	}
	t.Skip(why)
}

// Start starts a server that was stopped, and returns once it answers.
func (s *Server) Start() {
	s.t.Helper()
	cmd := s.command("/bin/sh", "-c", supervise, filepath.Join(s.programs, "postgres"), s.Dir)
	input, err := cmd.StdinPipe()
	s.must(err)
	s.must(cmd.Start())
	s.Stop = sync.OnceFunc(func() {
		input.Close()
		_ = cmd.Wait() // a server that ended early has failed its test already
	})
	s.t.Cleanup(s.Stop)

	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		err := s.exec("SELECT 1")
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(s.Dir, "log"))
			s.t.Fatalf("PostgreSQL did not start: %v\n%s", err, log)
		}
	}
}

// Database returns the URL of a new, empty database.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("games", s.databases.Add(1))
	if err := s.exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return s.url(name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://gm:%s@/%s?port=5432&host=%s", Password, database, s.Dir)
}

func (s *Server) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	s.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.Dir, []string{"LC_ALL=C", "PATH=" + os.Getenv("PATH")}
	s.must(leaveRoot(cmd))
	return cmd
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
