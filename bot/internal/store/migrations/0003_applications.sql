-- +goose Up
-- A game is of the application that it was last played through, and only that one's
-- removal from its server counts. The empty application is one that is not known.
ALTER TABLE games ADD COLUMN application TEXT NOT NULL DEFAULT '';

ALTER TABLE servers RENAME TO old_servers;
CREATE TABLE servers (
    application TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    removed_at  BIGINT NOT NULL, -- 0 while the application is in it
    CONSTRAINT servers_of_applications PRIMARY KEY (application, id)
);

-- Each application that has started here has a registration. If there is just one, all is its own.
-- Otherwise nothing says whose a game is, and any mark of removal may be false.
UPDATE games SET application = coalesce((SELECT min(application) FROM registrations HAVING count(DISTINCT application) = 1), '')
WHERE server <> '';

INSERT INTO servers (application, id, removed_at)
SELECT coalesce((SELECT min(application) FROM registrations HAVING count(DISTINCT application) = 1), ''), id, removed_at FROM old_servers;
UPDATE servers SET removed_at = 0 WHERE application = '';

DROP TABLE old_servers;
