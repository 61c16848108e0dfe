-- +goose Up
-- A game's server is empty until its next command. Times are Unix seconds.
ALTER TABLE games ADD COLUMN server TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN located_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_by_server ON games (server);

CREATE TABLE servers (
    id         TEXT   NOT NULL PRIMARY KEY,
    removed_at BIGINT NOT NULL -- 0 while the bot is in it
);

-- Where this installation has registered its commands.
CREATE TABLE registrations (
    application TEXT NOT NULL,
    server      TEXT NOT NULL, -- empty for every server
    PRIMARY KEY (application, server)
);

-- What the bot owes: a message, a tracker's newest state, a look at a fight's clock.
CREATE TABLE duties (
    name      TEXT   NOT NULL PRIMARY KEY,
    stamp     BIGINT NOT NULL,
    game      TEXT   NOT NULL, -- empty for a duty that outlives every game
    server    TEXT   NOT NULL,
    shard_key BIGINT NOT NULL,
    due_at    BIGINT NOT NULL, -- Unix milliseconds
    data      BYTEA
);

CREATE INDEX duties_by_time ON duties (due_at);
CREATE INDEX duties_by_game ON duties (game);
