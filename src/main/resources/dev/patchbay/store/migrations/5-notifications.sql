CREATE TABLE notifications (
  id         TEXT PRIMARY KEY,
  workspace  TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  position   BIGINT NOT NULL, -- the newest has the highest
  topic      TEXT,            -- what one of Patchbay's own alerts is about; null if a client sent it
  state      TEXT NOT NULL,
  count      BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL, -- when it last happened
  sender     TEXT NOT NULL,
  severity   TEXT NOT NULL,
  title      TEXT NOT NULL,
  message    TEXT NOT NULL,
  UNIQUE (workspace, topic)
);

CREATE INDEX notifications_in_order ON notifications (workspace, position);

CREATE INDEX notifications_by_age ON notifications (updated_at);

CREATE TABLE outbox (
  id           TEXT PRIMARY KEY,
  workspace    TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  notification TEXT NOT NULL, -- no reference: deleting it must not free the hour's allowance
  alert        BOOLEAN NOT NULL,
  recipient    TEXT NOT NULL,
  state        TEXT NOT NULL,
  attempts     INTEGER NOT NULL,
  queued_at    BIGINT NOT NULL,
  due_at       BIGINT NOT NULL, -- of the next attempt; during one, the end of its lease
  problem      TEXT NOT NULL,
  subject      TEXT NOT NULL,
  body         TEXT NOT NULL
);

CREATE INDEX outbox_due ON outbox (state, due_at);

CREATE INDEX outbox_by_age ON outbox (queued_at);

CREATE INDEX outbox_by_notification ON outbox (notification);
