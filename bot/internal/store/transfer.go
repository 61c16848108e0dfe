package store

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

var errNotEmpty = errors.New("it is already in use: name an empty database")

// Transfer copies a SQLite file that no process has open into an empty
// PostgreSQL database. It commits only once every row has read back the same.
func Transfer(ctx context.Context, from, to string) (games int, err error) {
	switch {
	case !isFile(from):
		return 0, errNoFile
	case !isPostgres(to):
		return 0, errors.New("games can be moved only to PostgreSQL: give a URL such as postgres://user:password@host/database")
	}
	if _, err := findFile(from); err != nil {
		return 0, about(from, err)
	}
	// Opening both brings them to the same schema.
	source, err := openSQLite(ctx, from)
	if err != nil {
		return 0, about(from, err)
	}
	defer source.Close()
	target, err := openPostgres(ctx, to)
	if err != nil {
		return 0, about(to, err)
	}
	defer target.Close()

	if games, err = transfer(ctx, source.db, target.db); err != nil {
		return 0, about(to, err)
	}
	return games, nil
}

func transfer(ctx context.Context, source, target *sql.DB) (games int, err error) {
	tables, err := tablesOf(ctx, source)
	if err != nil {
		return 0, err
	}
	conn, err := target.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	// The transaction idles for as long as the file takes to read.
	if _, err := tx.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = 0"); err != nil {
		return 0, err
	}

	for _, table := range tables {
		if err := claimEmpty(ctx, tx, table); err != nil {
			return 0, err
		}
	}
	for _, table := range tables {
		if err := copyTable(ctx, source, conn, table); err != nil {
			return 0, fmt.Errorf("copying the %s failed, so nothing was copied: %w", table[0], err)
		}
		want, wantErr := digestOf(ctx, source, table)
		got, gotErr := digestOf(ctx, tx, table)
		if err := errors.Join(wantErr, gotErr); err != nil {
			return 0, fmt.Errorf("checking the %s failed, so nothing was copied: %w", table[0], err)
		}
		if got != want {
			return 0, fmt.Errorf("the %s read back differently, so nothing was copied", table[0])
		}
	}
	if err := tx.QueryRowContext(ctx, "SELECT count(*) FROM games").Scan(&games); err != nil {
		return 0, err
	}
	return games, tx.Commit()
}

// tablesOf asks SQLite, so that no table of a later migration is left behind.
func tablesOf(ctx context.Context, db *sql.DB) (tables []pgx.Identifier, err error) {
	const query = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> $1 AND name NOT GLOB 'sqlite_*'`
	rows, err := db.QueryContext(ctx, query, versionTable)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		tables = append(tables, pgx.Identifier{name})
	}
	return tables, rows.Err()
}

func claimEmpty(ctx context.Context, tx *sql.Tx, table pgx.Identifier) error {
	if _, err := tx.ExecContext(ctx, "LOCK TABLE "+table.Sanitize()); err != nil {
		return err
	}
	if name := table[0]; name == "servers" || name == "registrations" { // a bot fills these just by starting
		_, err := tx.ExecContext(ctx, "DELETE FROM "+table.Sanitize())
		return err
	}
	var used bool
	err := tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT FROM "+table.Sanitize()+")").Scan(&used)
	if used {
		return errNotEmpty
	}
	return err
}

func copyTable(ctx context.Context, source *sql.DB, target *sql.Conn, table pgx.Identifier) error {
	rows, err := source.QueryContext(ctx, "SELECT * FROM "+table.Sanitize())
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, pointers := rowOf[any](len(columns))
	next := pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return values, rows.Scan(pointers...)
	})
	return target.Raw(func(conn any) error {
		_, err := conn.(*stdlib.Conn).Conn().CopyFrom(ctx, table, columns, next)
		return err
	})
}

// A digest stands for a table's rows, in any order.
type digest struct {
	rows int
	sum  [sha256.Size]byte
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func digestOf(ctx context.Context, db querier, table pgx.Identifier) (d digest, err error) {
	rows, err := db.QueryContext(ctx, "SELECT * FROM "+table.Sanitize())
	if err != nil {
		return d, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return d, err
	}
	values, pointers := rowOf[[]byte](len(columns))
	for ; rows.Next(); d.rows++ {
		if err := rows.Scan(pointers...); err != nil {
			return d, err
		}
		hash := sha256.New()
		for _, value := range values {
			fmt.Fprintf(hash, "%d:%s", len(value), value)
		}
		subtle.XORBytes(d.sum[:], d.sum[:], hash.Sum(nil))
	}
	return d, rows.Err()
}

// rowOf returns room for a row, and the arguments that scan into it.
func rowOf[T any](columns int) (values []T, pointers []any) {
	values = make([]T, columns)
	for i := range values {
		pointers = append(pointers, &values[i])
	}
	return values, pointers
}
