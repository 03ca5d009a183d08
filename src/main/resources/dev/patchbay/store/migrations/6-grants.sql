-- The credentials that a sign-in to a server has given.
CREATE TABLE grants (
  workspace   TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  server      TEXT NOT NULL,
  url_hash    TEXT NOT NULL,   -- SHA-256 of the server's URL, the only one that they are sent to
  user_name   TEXT NOT NULL,   -- empty for the whole workspace
  content     TEXT NOT NULL,   -- sealed
  lease_until BIGINT NOT NULL, -- until when one process has the refresh to itself
  PRIMARY KEY (workspace, server, url_hash, user_name)
);
