-- Every migration must run on both SQLite and PostgreSQL.

-- +goose Up
CREATE TABLE games (
    id       TEXT   NOT NULL PRIMARY KEY,
    revision BIGINT NOT NULL
);

CREATE TABLE records (
    game   TEXT    NOT NULL,
    name   TEXT    NOT NULL,
    format INTEGER NOT NULL,
    data   BYTEA,
    PRIMARY KEY (game, name)
);

CREATE TABLE channels (
    id   TEXT NOT NULL PRIMARY KEY,
    game TEXT NOT NULL
);

CREATE TABLE entries (
    journal TEXT    NOT NULL,
    seq     BIGINT  NOT NULL,
    game    TEXT    NOT NULL, -- empty for an entry that outlives every game
    format  INTEGER NOT NULL,
    data    BYTEA,
    PRIMARY KEY (journal, seq)
);

CREATE TABLE interactions (
    id         TEXT   NOT NULL PRIMARY KEY,
    applied_at BIGINT NOT NULL -- Unix seconds
);

-- Erasing and pruning hold up every other game, so neither may scan a large table.
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX interactions_by_age ON interactions (applied_at);
