CREATE TABLE migrations (
  number INTEGER PRIMARY KEY,
  name   TEXT NOT NULL
);

-- A topic's version rises with each change that other processes must notice.
CREATE TABLE changes (
  topic   TEXT PRIMARY KEY,
  version BIGINT NOT NULL
);

CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
);

-- Whatever belongs to a workspace refers to it here, and goes when it goes.
CREATE TABLE workspaces (
  name TEXT PRIMARY KEY
);

INSERT INTO workspaces (name) VALUES ('default');
