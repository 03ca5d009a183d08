CREATE TABLE documents (
  id          TEXT PRIMARY KEY,
  workspace   TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  owner       TEXT NOT NULL,
  visibility  TEXT NOT NULL,
  feed        TEXT NOT NULL,   -- for a server's resource, the server and its config file; else ''
  origin      TEXT NOT NULL,   -- the file's path or the resource's URI; else ''
  source      TEXT NOT NULL,
  format      TEXT NOT NULL,
  created_at  BIGINT NOT NULL,
  updated_at  BIGINT NOT NULL,
  version     INTEGER NOT NULL,
  hash        TEXT NOT NULL,   -- SHA-256 of the latest version's bytes
  size        BIGINT NOT NULL,
  parent      TEXT REFERENCES documents ON DELETE SET NULL,
  category    TEXT NOT NULL,
  title       TEXT NOT NULL,
  description TEXT NOT NULL,
  words       TEXT NOT NULL,   -- title and description in lower case
  tags        TEXT NOT NULL    -- a JSON array, as written
);

CREATE INDEX documents_by_hash ON documents (hash);

-- SQLite only
CREATE INDEX documents_by_origin ON documents (origin) WHERE origin <> '';

-- A path or URI can be too long for the usual kind of index.
-- PostgreSQL only
CREATE INDEX documents_by_origin ON documents USING hash (origin) WHERE origin <> '';

CREATE INDEX documents_by_feed ON documents (feed) WHERE feed <> '';

CREATE INDEX documents_by_parent ON documents (parent) WHERE parent IS NOT NULL;

CREATE INDEX documents_by_update ON documents (updated_at);

CREATE TABLE document_tags (
  document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
  tag      TEXT NOT NULL, -- in lower case
  PRIMARY KEY (document, tag)
);

CREATE TABLE document_versions (
  document    TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
  number      INTEGER NOT NULL,
  created_at  BIGINT NOT NULL,
  model       TEXT NOT NULL, -- in lower case, as is the provider
  provider    TEXT NOT NULL,
  attribution TEXT NOT NULL, -- this and the next two are JSON objects
  change      TEXT NOT NULL,
  metadata    TEXT NOT NULL,
  PRIMARY KEY (document, number)
);

-- Apart from the versions, so that filters read none of it.
CREATE TABLE document_contents (
  document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
  number   INTEGER NOT NULL,
  body     TEXT, -- null where the original is this text in UTF-8
  original BYTEA NOT NULL,
  PRIMARY KEY (document, number)
);
