package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"fleshwound/commands/storage"
)

const (
	// serverPatience ends a wait on a server that has gone silent.
	serverPatience = 10 * time.Second
	// migrationLock is the key of an advisory lock: "fleshwnd" in ASCII.
	migrationLock = 0x666c657368776e64

	postgresTables = "SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()"
)

var errUnreadableURL = errors.New("its URL cannot be read, or names a file that cannot: " +
	"write postgres://user:password@host/database, and percent-encode any of @ / ? # % in the password")

func openPostgres(ctx context.Context, url string) (_ *database, err error) {
	config, err := parsePostgres(url)
	if err != nil {
		return nil, err
	}
	reads, writes := pool(config, maxReaders), pool(config, 1, stdlib.OptionAfterConnect(limitIdling))
	d := &database{}
	d.held = append(d.held, reads, writes)
	defer func() {
		if err != nil {
			err = errors.Join(err, d.Close())
		}
	}()

	if err := migrateAlone(ctx, reads); err != nil {
		return nil, err
	}
	return d, d.serve(ctx, reads, writes, engine{holds: "position($1::bytea IN data) > 0", patience: patience(serverPatience), transient: isTransient})
}

// parsePostgres drops pgx's own errors, which quote the URL.
func parsePostgres(url string) (*pgx.ConnConfig, error) {
	// An unencoded password would spill into the host or the database's name,
	// which errors do quote.
	_, address, _ := strings.Cut(url, "://")
	if at := strings.LastIndex(address, "@"); at >= 0 && strings.ContainsAny(address[:at], "@/?#") {
		return nil, errUnreadableURL
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errUnreadableURL
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, serverPatience)
	return config, nil
}

// pool returns connections that are tried before each use, and replaced if
// they have been lost.
func pool(config *pgx.ConnConfig, connections int, options ...stdlib.OptionOpenDB) *sql.DB {
	always := func(context.Context, stdlib.ShouldPingParams) bool { return true }
	db := stdlib.OpenDB(*config, append(options, stdlib.OptionShouldPing(always))...)
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// limitIdling has the server free the locks of a process that is cut off in the
// middle of a commit. They would otherwise hold up every other process.
func limitIdling(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, fmt.Sprint("SET idle_in_transaction_session_timeout = ", serverPatience.Milliseconds()))
	return err
}

// migrateAlone has processes that start together take turns.
func migrateAlone(ctx context.Context, db *sql.DB) error {
	turn, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }() // frees the lock, as a lost connection would
	if _, err := turn.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", int64(migrationLock)); err != nil {
		return fmt.Errorf("waiting to migrate it: %w", err)
	}
	if _, err := inspectPostgres(ctx, db); err != nil {
		return err
	}
	return migrate(ctx, db, goose.DialectPostgres)
}

// inspectPostgres is [inspect] for PostgreSQL.
func inspectPostgres(ctx context.Context, db *sql.DB) (Contents, error) {
	var allowed bool
	const mayWrite = `SELECT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
		AND current_setting('transaction_read_only') = 'off'`
	if err := db.QueryRowContext(ctx, mayWrite).Scan(&allowed); err != nil {
		return Contents{}, err
	}
	if !allowed {
		return Contents{}, errors.New("this user may not create tables in it: " +
			"make the user its owner, and name a server that is not read-only")
	}
	return checkSchema(ctx, db, postgresTables)
}

func isTransient(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes of a lost connection, a deadlock and a shutdown.
		return slices.ContainsFunc([]string{"08", "40", "57"}, func(class string) bool { return strings.HasPrefix(failure.Code, class) })
	}
	// Whatever neither the server nor the store said is the network's doing.
	return err != nil && !errors.Is(err, storage.ErrConflict) && !errors.Is(err, storage.ErrDuplicate)
}
