-- What is called. Callers choose some names, so past a limit these share one row.
CREATE TABLE activity_items (
  id        BIGINT PRIMARY KEY,
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  server    TEXT NOT NULL,
  kind      TEXT NOT NULL,
  name      TEXT NOT NULL
);

CREATE INDEX activity_items_by_server ON activity_items (workspace, server, kind);

-- All that a list can be filtered by, so that no mix of filters has to search the calls.
CREATE TABLE activity_series (
  id        BIGINT PRIMARY KEY,
  item      BIGINT NOT NULL REFERENCES activity_items ON DELETE CASCADE,
  key_id    TEXT NOT NULL,
  user_name TEXT NOT NULL,
  outcome   TEXT NOT NULL,
  last_at   BIGINT NOT NULL -- microseconds since 1970, as calls come faster than one a millisecond
);

-- On SQLite an index that has all the columns spares a query the rows, which lie in no order.
-- PostgreSQL would have to update it with each batch.
-- SQLite only
CREATE INDEX activity_series_by_item ON activity_series (item, last_at, user_name, key_id, outcome, id);

-- PostgreSQL only
CREATE INDEX activity_series_by_item ON activity_series (item);

-- The calls of one series that were written together.
CREATE TABLE activity_packs (
  position BIGINT PRIMARY KEY, -- the bytes that all earlier packs took
  series   BIGINT NOT NULL REFERENCES activity_series ON DELETE CASCADE,
  name     TEXT,               -- the item's, if it has no row of its own
  last_at  BIGINT NOT NULL,
  calls    BIGINT NOT NULL,
  details  BYTEA,              -- four numbers a call, or null for a gap
  payloads TEXT                -- of a lone call, sealed
);

CREATE INDEX activity_packs_by_series ON activity_packs (series, last_at, position);

-- PostgreSQL cannot index the whole of a long name.
CREATE INDEX activity_packs_by_name ON activity_packs (series, SUBSTR(name, 1, 256), last_at, position)
WHERE name IS NOT NULL;

-- Counts and a histogram of durations, for each hour, six hours, day and week.
CREATE TABLE activity_tallies (
  id        BIGINT PRIMARY KEY,
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  owner     BIGINT NOT NULL, -- the whole workspace, or one user in it
  grain     TEXT NOT NULL,
  starts_at BIGINT NOT NULL, -- milliseconds since 1970
  item      BIGINT NOT NULL, -- 0 for all together
  tally     BYTEA NOT NULL
);

-- SQLite only
CREATE INDEX activity_tallies_by_time ON activity_tallies (grain, starts_at, owner, item, tally);

-- PostgreSQL only
CREATE INDEX activity_tallies_by_time ON activity_tallies (grain, starts_at, owner, item);

CREATE INDEX activity_tallies_by_item ON activity_tallies (item);

-- Each batch rewrites these rows, which is much cheaper where their page has room.
-- PostgreSQL only
ALTER TABLE activity_tallies SET (fillfactor = 70);

-- PostgreSQL only
ALTER TABLE activity_series SET (fillfactor = 70);

-- The last batch that each process wrote.
CREATE TABLE activity_receipts (
  writer     BIGINT PRIMARY KEY,
  batch      BIGINT NOT NULL,
  written_at BIGINT NOT NULL -- milliseconds since 1970
);

CREATE TABLE activity_installs (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  server    TEXT NOT NULL,
  made_at   BIGINT NOT NULL, -- milliseconds since 1970
  change    INTEGER NOT NULL -- 1 for an install, -1 for its removal
);
