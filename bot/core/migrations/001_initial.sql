-- Times are Unix seconds. Days are ordinals (1 is 0001-01-01), so that runs of days are easy.
-- A guild_id of 0 means direct messages. AUTOINCREMENT keeps an old button from naming a new row.

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    high_contrast INTEGER NOT NULL,
    word_list TEXT NOT NULL,
    hard INTEGER NOT NULL
);

CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    time_zone TEXT NOT NULL
);

CREATE TABLE tracked_channels (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
) WITHOUT ROWID;

CREATE TABLE names (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- When a user deleted their data, so that an import does not bring it back.
CREATE TABLE forgotten (
    user_id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

CREATE TABLE boards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    -- A draft holds rows that were refused, for the buttons that correct them.
    state TEXT NOT NULL CHECK (state IN ('open', 'closed', 'draft')),
    version INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    word_list TEXT NOT NULL,
    rules TEXT NOT NULL,
    hard INTEGER NOT NULL,
    strategy TEXT NOT NULL,
    rows TEXT NOT NULL,  -- JSON: [[word, reply, assumed], ...]
    next_word TEXT NOT NULL,
    next_tiles TEXT NOT NULL,
    typed TEXT NOT NULL,  -- In a draft, the text as it was given.
    own_words TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_board ON boards (user_id) WHERE state = 'open';
CREATE INDEX boards_of_user ON boards (user_id);
CREATE INDEX boards_by_age ON boards (touched);

-- What a review's Share button would post.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    share_text TEXT NOT NULL
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    starter_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    hard INTEGER NOT NULL,
    secret TEXT NOT NULL,
    bot_guesses INTEGER NOT NULL,
    day INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    shown_words TEXT NOT NULL,
    state TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    message_id INTEGER
);
CREATE UNIQUE INDEX one_shared_round ON rounds (channel_id)
    WHERE mode = 'together' AND state = 'open';
CREATE UNIQUE INDEX one_solo_round ON rounds (guild_id, starter_id)
    WHERE mode = 'solo' AND state = 'open';
CREATE UNIQUE INDEX one_daily_attempt ON rounds (guild_id, starter_id, day) WHERE mode = 'daily';
CREATE INDEX rounds_of_starter ON rounds (starter_id, state);
CREATE INDEX rounds_by_age ON rounds (state, touched);

CREATE TABLE turns (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (round_id, number),
    UNIQUE (round_id, word)
) WITHOUT ROWID;
CREATE INDEX turns_of_user ON turns (user_id);

CREATE TABLE daily_secrets (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    secret TEXT NOT NULL,
    UNIQUE (guild_id, day)
);

-- The key keeps a server's results together, player by player, as a leaderboard reads them.
CREATE TABLE results (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    game INTEGER NOT NULL,  -- A round's id, or a puzzle's number.
    day INTEGER NOT NULL,
    won INTEGER NOT NULL,
    guesses INTEGER NOT NULL,
    own_guesses INTEGER NOT NULL,
    rules TEXT NOT NULL,
    hard INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    bot_guesses INTEGER,
    from_recap INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, source, game)
) WITHOUT ROWID;
CREATE INDEX results_of_user ON results (user_id);

-- Scores that a manager removed, so that an import does not bring them back.
CREATE TABLE removed_scores (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, puzzle, score)
) WITHOUT ROWID;

CREATE TABLE recaps (
    message_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    posted INTEGER NOT NULL,
    streak INTEGER,
    puzzle INTEGER NOT NULL
);
CREATE INDEX recaps_of_channel ON recaps (channel_id, posted);
