CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Rulesets and maps, by the SHA-256 of their JSON.
CREATE TABLE setups (
    hash TEXT PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;

-- `step` numbers the journal's entries, and guards each update. `revisions` counts, for each seat, the
-- events that it was told.
CREATE TABLE games (
    game       TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    created    INTEGER NOT NULL,
    practice   INTEGER NOT NULL,
    seed       TEXT NOT NULL,
    commitment TEXT NOT NULL,
    setup      TEXT NOT NULL,
    step       INTEGER NOT NULL,
    chapter    TEXT NOT NULL,
    revisions  TEXT NOT NULL,
    state      TEXT NOT NULL
) STRICT;

-- A seat without a row has generation 0 and a person in it.
CREATE TABLE seats (
    game       TEXT NOT NULL,
    seat       TEXT NOT NULL,
    generation INTEGER NOT NULL DEFAULT 0,
    bot        INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, seat)
) STRICT;

-- A `notice` is the host's own event, told to every seat. A rewind marks entries `undone`.
CREATE TABLE journal (
    game    TEXT NOT NULL,
    step    INTEGER NOT NULL,
    time    INTEGER NOT NULL,
    chapter TEXT NOT NULL,
    undone  INTEGER NOT NULL DEFAULT 0,
    notice  TEXT,
    events  TEXT NOT NULL,
    rolls   TEXT NOT NULL,
    seat    TEXT,
    action  TEXT,
    PRIMARY KEY (game, step)
) STRICT;

-- The state at the start of each chapter, as LZ4-compressed JSON.
CREATE TABLE history (
    game    TEXT NOT NULL,
    step    INTEGER NOT NULL,
    chapter TEXT NOT NULL,
    state   BLOB NOT NULL,
    PRIMARY KEY (game, step)
) STRICT;

CREATE TABLE drafts (
    game    TEXT NOT NULL,
    seat    TEXT NOT NULL,
    chapter TEXT NOT NULL,
    version INTEGER NOT NULL,
    action  TEXT NOT NULL,
    PRIMARY KEY (game, seat, chapter)
) STRICT;

-- Whatever else an app keeps beside a game, LZ4-compressed.
CREATE TABLE attachments (
    game    TEXT NOT NULL,
    name    TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (game, name)
) STRICT;
