-- Puzzles, rounds and reviews store their game in the same way, and a round stores its replies.
-- SQLite 3.34 cannot drop a column, so each changed table is made anew under the same ids.
-- list_id() and reply() are functions of bot/storage/files.py.

CREATE TABLE word_lists (
    id TEXT PRIMARY KEY,  -- The SHA-256 of the words.
    words TEXT NOT NULL
);
INSERT INTO word_lists SELECT list_id(words), words
    FROM (SELECT own_words AS words FROM boards UNION SELECT shown_words FROM rounds)
    WHERE words != '';

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('open', 'closed', 'asked', 'draft')),
    previous_id INTEGER NOT NULL DEFAULT 0,
    first_id INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    game TEXT NOT NULL,  -- JSON.
    list_id TEXT REFERENCES word_lists,
    strategy TEXT NOT NULL,
    rows TEXT NOT NULL,  -- JSON: [[word, reply, assumed, doubtful], ...]
    next_word TEXT NOT NULL,
    next_tiles TEXT NOT NULL,
    folded INTEGER NOT NULL DEFAULT 0,
    rating TEXT NOT NULL DEFAULT '',
    hints TEXT NOT NULL DEFAULT '[]',  -- JSON.
    revealed INTEGER NOT NULL DEFAULT 0,
    unread_text TEXT NOT NULL,  -- In a draft, what could not be read.
    unread_guesses TEXT NOT NULL DEFAULT ''
);
INSERT INTO sqlite_sequence SELECT 'puzzles', seq FROM sqlite_sequence WHERE name = 'boards';
INSERT INTO puzzles (id, user_id, state, version, touched, game, list_id, strategy, rows,
        next_word, next_tiles, unread_text)
    SELECT id, user_id, state, version, touched,
        json_object('word_list', word_list, 'rules_name', rules,
            'hard', json(iif(hard, 'true', 'false'))),
        iif(own_words = '', NULL, list_id(own_words)), strategy, rows, next_word, next_tiles, typed
    FROM boards;
DROP TABLE boards;
CREATE UNIQUE INDEX one_open_puzzle ON puzzles (user_id) WHERE state = 'open';
CREATE INDEX puzzles_of_user ON puzzles (user_id);
CREATE INDEX puzzles_by_age ON puzzles (touched);
CREATE INDEX puzzles_of_list ON puzzles (list_id) WHERE list_id IS NOT NULL;

ALTER TABLE reviews ADD COLUMN game TEXT NOT NULL DEFAULT '{}';
ALTER TABLE reviews ADD COLUMN list_id TEXT REFERENCES word_lists;
ALTER TABLE reviews ADD COLUMN played TEXT NOT NULL DEFAULT '[]';  -- JSON: [text, guesses, secret]
ALTER TABLE reviews ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
CREATE INDEX reviews_of_list ON reviews (list_id) WHERE list_id IS NOT NULL;

CREATE TABLE new_turns (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    word TEXT NOT NULL,
    replies TEXT NOT NULL,  -- JSON: one for each board, null for a board already solved.
    PRIMARY KEY (round_id, number),
    UNIQUE (round_id, word)
) WITHOUT ROWID;
INSERT INTO new_turns
    SELECT round_id, number, user_id, name, word, json_array(reply(rules, word, secret))
    FROM turns JOIN rounds ON rounds.id = round_id;
DROP TABLE turns;
ALTER TABLE new_turns RENAME TO turns;
CREATE INDEX turns_of_user ON turns (user_id);

CREATE TABLE new_rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    starter_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    -- While a round holds its slot, no other round can start in it: see Mode.slot.
    slot TEXT UNIQUE,
    game TEXT NOT NULL,  -- JSON.
    list_id TEXT REFERENCES word_lists,
    secrets TEXT NOT NULL,  -- Space-separated.
    bot_guesses INTEGER NOT NULL,
    day INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    state TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    message_id INTEGER
);
INSERT INTO sqlite_sequence SELECT 'new_rounds', seq FROM sqlite_sequence WHERE name = 'rounds';
INSERT INTO new_rounds
    SELECT id, guild_id, channel_id, starter_id, mode,
        CASE
            WHEN mode = 'daily' THEN printf('daily %d %d %d', guild_id, starter_id, day)
            WHEN state != 'open' THEN NULL
            WHEN mode = 'solo' THEN printf('solo %d %d', guild_id, starter_id)
            ELSE printf('together %d', channel_id)
        END,
        json_object('word_list', iif(shown_words = '', 'classic', 'own'), 'rules_name', rules,
            'hard', json(iif(hard, 'true', 'false'))),
        iif(shown_words = '', NULL, list_id(shown_words)),
        secret, bot_guesses, day, touched, state, assisted, message_id
    FROM rounds;
DROP TABLE rounds;
ALTER TABLE new_rounds RENAME TO rounds;
CREATE INDEX rounds_of_starter ON rounds (starter_id, state);
CREATE INDEX open_rounds_of_channel ON rounds (channel_id) WHERE state = 'open';
CREATE INDEX rounds_by_age ON rounds (state, touched);
CREATE INDEX rounds_of_list ON rounds (list_id) WHERE list_id IS NOT NULL;

-- Work that is due at some time. `key` tells timers of one kind apart, such as by server.
CREATE TABLE timers (
    kind TEXT NOT NULL,
    key INTEGER NOT NULL,
    due INTEGER NOT NULL,
    failures INTEGER NOT NULL,  -- In a row. Each one delays the next try for longer.
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (due);
