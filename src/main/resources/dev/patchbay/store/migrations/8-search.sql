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

-- For a model, every passage up to its last one has either a vector or a lease.
CREATE TABLE passage_vectors (
  passage BIGINT NOT NULL REFERENCES passages ON DELETE CASCADE,
  model   TEXT NOT NULL,
  vector  BYTEA NOT NULL,
  PRIMARY KEY (passage, model)
);

CREATE INDEX passage_vectors_by_model ON passage_vectors (model, passage);

CREATE TABLE passage_leases (
  passage      BIGINT NOT NULL REFERENCES passages ON DELETE CASCADE,
  model        TEXT NOT NULL,
  leased_until BIGINT NOT NULL,
  PRIMARY KEY (passage, model)
);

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
CREATE TRIGGER passage_removed AFTER DELETE ON passages
BEGIN DELETE FROM passage_terms WHERE rowid = old.id; END;

-- PostgreSQL only
ALTER TABLE passages ALTER id TYPE BIGINT;

-- Scoring reads whole rows, so they are not compressed while they fit a page.
-- PostgreSQL only
CREATE TABLE passage_terms (
  passage BIGINT PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
  source  TEXT COLLATE "C" NOT NULL,
  length  INTEGER NOT NULL,
  terms   TSVECTOR NOT NULL
) WITH (toast_tuple_target = 8160);

-- Every look-up reads all that is pending, so little may be.
-- PostgreSQL only
CREATE INDEX passages_by_term ON passage_terms USING gin (terms) WITH (gin_pending_list_limit = 512);

-- A vector's bytes are signed.
-- PostgreSQL only
CREATE FUNCTION as_embedding(bytes BYTEA) RETURNS halfvec IMMUTABLE STRICT PARALLEL SAFE
RETURN ARRAY(SELECT (get_byte(bytes, i) # 128) - 128 FROM generate_series(0, length(bytes) - 1) i)::halfvec;

-- PostgreSQL only
ALTER TABLE passage_vectors
  ADD embedding halfvec GENERATED ALWAYS AS (as_embedding(vector)) STORED,
  SET (toast_tuple_target = 8160);
