CREATE TABLE access_keys (
  id         TEXT PRIMARY KEY,
  hash       TEXT NOT NULL UNIQUE, -- SHA-256 of the key
  workspace  TEXT NOT NULL,        -- no reference: the row outlives its workspace, revoked
  user_name  TEXT NOT NULL,
  tools      TEXT NOT NULL,        -- a JSON array of patterns
  admin      BOOLEAN NOT NULL,
  created_at BIGINT NOT NULL,      -- all times are milliseconds since 1970
  expires_at BIGINT NOT NULL,      -- the largest BIGINT for never
  revoked    BOOLEAN NOT NULL
);
