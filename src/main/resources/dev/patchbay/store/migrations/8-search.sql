CREATE TABLE search_sources (
  id        TEXT PRIMARY KEY,
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  title     TEXT NOT NULL,
  first_id  BIGINT NOT NULL UNIQUE, -- its passages are numbered from here
  last_id   BIGINT NOT NULL         -- to here
);

CREATE INDEX search_sources_by_workspace ON search_sources (workspace);

CREATE TABLE passages (
  id      INTEGER PRIMARY KEY, -- rises, and is never used again
  source  TEXT NOT NULL REFERENCES search_sources ON DELETE CASCADE,
  page    INTEGER,
  heading TEXT,
  body    TEXT NOT NULL
);

CREATE INDEX passages_by_source ON passages (source);

-- A model has a row for every passage up to its last one. A row with no vector is a lease.
CREATE TABLE passage_vectors (
  passage      BIGINT NOT NULL REFERENCES passages ON DELETE CASCADE,
  model        TEXT NOT NULL,
  leased_until BIGINT NOT NULL,
  vector       BYTEA,
  PRIMARY KEY (passage, model)
);

CREATE INDEX passage_vectors_by_model ON passage_vectors (model, passage);

CREATE INDEX passage_leases ON passage_vectors (model, passage, leased_until) WHERE vector IS NULL;

CREATE TABLE tool_vectors (
  model   TEXT NOT NULL,
  digest  TEXT NOT NULL, -- SHA-256 of the text that was embedded
  made_at BIGINT NOT NULL,
  vector  BYTEA NOT NULL,
  PRIMARY KEY (model, digest)
);

-- Terms arrive analysed, so only spaces part them.
-- SQLite only
CREATE VIRTUAL TABLE passage_terms USING fts5 (
  label, body, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_'"
);

-- SQLite only
CREATE VIRTUAL TABLE passage_term_counts USING fts5vocab (passage_terms, 'row');

-- SQLite only
CREATE TRIGGER passage_removed AFTER DELETE ON passages
BEGIN DELETE FROM passage_terms WHERE rowid = old.id; END;
