CREATE TABLE servers (
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  name      TEXT NOT NULL,
  position  INTEGER NOT NULL,
  enabled   BOOLEAN NOT NULL,
  trusted   BOOLEAN NOT NULL, -- the operator wrote it, and not a registry
  entry     TEXT NOT NULL,    -- as in mcpServers, sealed
  PRIMARY KEY (workspace, name)
);

CREATE TABLE catalogs (
  workspace   TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  origin      TEXT NOT NULL, -- the config file's path, STORE or HOSTED
  server      TEXT NOT NULL,
  fingerprint TEXT NOT NULL, -- of how the server was reached
  snapshot    TEXT NOT NULL,
  approved    TEXT,          -- a pinned server's approved tools; null while they are the snapshot's
  PRIMARY KEY (workspace, origin, server)
);
