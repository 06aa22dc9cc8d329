-- Races, challenges, taking turns, who took a hint, and where /guess goes.

-- A race or a challenge: one set of secrets, which each player tries in a round of their own.
CREATE TABLE contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    starter_id INTEGER NOT NULL,
    starter_name TEXT NOT NULL,
    mode TEXT NOT NULL,
    game TEXT NOT NULL,  -- JSON.
    list_id TEXT REFERENCES word_lists,
    usual_words INTEGER NOT NULL,
    secrets TEXT NOT NULL,  -- Space-separated.
    bot_turns TEXT NOT NULL,  -- JSON: Winnow's own game, as [[word, replies], ...].
    began INTEGER NOT NULL,
    ends INTEGER NOT NULL,  -- When it will end, or when it did.
    is_open INTEGER NOT NULL,
    message_id INTEGER
);
CREATE INDEX contests_of_guild ON contests (guild_id, is_open);
CREATE INDEX contests_of_starter ON contests (starter_id);
CREATE INDEX contests_by_age ON contests (ends);
CREATE INDEX contests_of_list ON contests (list_id) WHERE list_id IS NOT NULL;

ALTER TABLE rounds ADD COLUMN starter_name TEXT NOT NULL DEFAULT '';
ALTER TABLE rounds ADD COLUMN usual_words INTEGER NOT NULL DEFAULT 1;
ALTER TABLE rounds ADD COLUMN takes_turns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN contest_id INTEGER REFERENCES contests ON DELETE CASCADE;
ALTER TABLE rounds ADD COLUMN began INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN deadline INTEGER;
UPDATE rounds SET began = touched;
CREATE INDEX rounds_of_contest ON rounds (contest_id) WHERE contest_id IS NOT NULL;
CREATE INDEX rounds_of_day ON rounds (guild_id, day, mode);

-- Who has had a hint or advice on a round's rows.
CREATE TABLE round_help (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (round_id, user_id)
) WITHOUT ROWID;
CREATE INDEX round_help_of_user ON round_help (user_id);

-- The round that a player last opened or played in a channel.
CREATE TABLE last_shown (
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    shared_message_id INTEGER,  -- The channel's board at that moment.
    PRIMARY KEY (user_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX last_shown_of_round ON last_shown (round_id);
