-- A state is packed, so that a move writes one page. `terms` is the JSON of `terms.rs`. The last two
-- columns follow from it and from the state, and tell the server which games need it unasked.
CREATE TABLE packed_games (
    game       TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    created    INTEGER NOT NULL,
    practice   INTEGER NOT NULL,
    seed       TEXT NOT NULL,
    commitment TEXT NOT NULL,
    setup      TEXT NOT NULL,
    step       INTEGER NOT NULL DEFAULT 0,
    chapter    TEXT NOT NULL DEFAULT '',
    revisions  TEXT NOT NULL DEFAULT '',
    terms      TEXT NOT NULL DEFAULT '',
    state      BLOB NOT NULL DEFAULT x'',
    -- When a deadline next needs attention.
    alarm      INTEGER,
    -- Whether a strong bot is waited for.
    thinking   INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO packed_games
SELECT game, kind, name, created, practice, seed, commitment, setup, step, chapter, revisions,
    json_object('stand_ins', json((
        SELECT json_group_object(seat, json_object('bot', 'plain'))
        FROM seats WHERE seats.game = games.game AND bot
    ))),
    pack(state), NULL, 0
FROM games ORDER BY rowid;

DROP TABLE games;
ALTER TABLE packed_games RENAME TO games;
ALTER TABLE seats DROP COLUMN bot;
CREATE INDEX games_by_alarm ON games (alarm) WHERE alarm IS NOT NULL;
CREATE INDEX games_thinking ON games (thinking) WHERE thinking;

-- The journal is each webhook's queue: `heard` counts the seat's events that have been dealt with.
-- Webhooks belong to an installation, and are not exported.
CREATE TABLE webhooks (
    game     TEXT NOT NULL,
    seat     TEXT NOT NULL,
    url      TEXT NOT NULL,
    heard    INTEGER NOT NULL,
    -- The last call to act that was sent.
    call     TEXT,
    -- When to look for something to send, in seconds since 1970.
    due      REAL,
    failures INTEGER NOT NULL DEFAULT 0,
    problem  TEXT,
    is_dead  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, seat)
) STRICT;

CREATE INDEX webhooks_by_due ON webhooks (due) WHERE due IS NOT NULL;
