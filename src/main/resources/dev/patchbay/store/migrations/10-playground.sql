CREATE TABLE model_providers (
  workspace       TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  name            TEXT NOT NULL,
  kind            TEXT NOT NULL,
  url             TEXT NOT NULL,
  trusted         BOOLEAN NOT NULL, -- whether the URL is the operator's word
  sealed_key      TEXT,
  timeout_seconds INTEGER NOT NULL,
  library_model   TEXT NOT NULL,    -- empty in all but at most one row of a workspace
  PRIMARY KEY (workspace, name)
);

CREATE TABLE conversations (
  id         TEXT PRIMARY KEY,
  workspace  TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  user_name  TEXT NOT NULL,
  tools      TEXT NOT NULL, -- the patterns of whoever last ran a model in it
  title      TEXT NOT NULL,
  words      TEXT NOT NULL, -- the title in lower case, which SQL can make only of ASCII
  models     TEXT NOT NULL, -- of the latest turn, for lists
  turns      INTEGER NOT NULL,
  updated_at BIGINT NOT NULL
);

CREATE INDEX conversations_in_order ON conversations (workspace, user_name, updated_at);

CREATE TABLE conversation_questions (
  conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
  turn         INTEGER NOT NULL,
  body         TEXT NOT NULL, -- JSON
  PRIMARY KEY (conversation, turn)
);

CREATE TABLE conversation_answers (
  id           TEXT PRIMARY KEY,
  conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
  turn         INTEGER NOT NULL,
  position     INTEGER NOT NULL,
  version      BIGINT NOT NULL, -- rises with each change of the body
  body         TEXT NOT NULL,   -- JSON
  UNIQUE (conversation, turn, position)
);

-- An answer that some process is working on. Apart from the answer, which is large and seldom written.
CREATE TABLE conversation_runs (
  id       TEXT PRIMARY KEY,
  answer   TEXT NOT NULL UNIQUE REFERENCES conversation_answers ON DELETE CASCADE,
  seen_at  BIGINT NOT NULL,
  stopping BOOLEAN NOT NULL,
  thinking TEXT NOT NULL, -- these two are what the model has said so far in this step
  draft    TEXT NOT NULL
);

CREATE TABLE conversation_images (
  id           TEXT PRIMARY KEY,
  conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
  mime_type    TEXT NOT NULL,
  content      BYTEA NOT NULL
);

CREATE INDEX conversation_images_by_conversation ON conversation_images (conversation);
