CREATE TABLE console_sessions (
  hash       TEXT PRIMARY KEY, -- SHA-256 of the cookie's value
  proof      TEXT NOT NULL,    -- JSON: how its user signed in
  workspace  TEXT NOT NULL,    -- the chosen one; no reference, as the session outlives it
  expires_at BIGINT NOT NULL
);

-- Whatever can be redeemed once: a sign-in link, or an OAuth sign-in that is under way.
CREATE TABLE console_tickets (
  hash       TEXT PRIMARY KEY, -- SHA-256 of its purpose and its token
  content    TEXT NOT NULL,    -- sealed, or empty
  expires_at BIGINT NOT NULL
);
