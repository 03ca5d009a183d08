-- The nodes that serve HTTP on this database. Each counts its beats up while it runs.
CREATE TABLE nodes (
  name  TEXT PRIMARY KEY,
  url   TEXT NOT NULL,
  beats BIGINT NOT NULL
);

-- What has become of a legacy session since its handshake, which is in its id.
CREATE TABLE session_facts (
  session  TEXT NOT NULL,
  name     TEXT NOT NULL,
  value    TEXT NOT NULL,
  noted_at BIGINT NOT NULL,
  version  BIGINT NOT NULL, -- rises with each write, so that a node can read what is new to it
  PRIMARY KEY (session, name)
);

CREATE INDEX session_facts_by_version ON session_facts (version);
