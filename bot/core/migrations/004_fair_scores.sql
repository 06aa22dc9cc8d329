-- Fair ranks, scheduled posts, and what it takes to count each score once.

-- The replies of a share, space-separated. A recap and the Wordle app's own result have none.
ALTER TABLE results ADD COLUMN grid TEXT NOT NULL DEFAULT '';

-- Someone who deleted their data is recorded again only once they ask for it.
ALTER TABLE forgotten ADD COLUMN opted_in INTEGER NOT NULL DEFAULT 0;
UPDATE forgotten SET opted_in = 1
    WHERE user_id IN (SELECT user_id FROM results WHERE source = 'nyt' AND NOT from_recap);

ALTER TABLE removed_scores ADD COLUMN by_player INTEGER NOT NULL DEFAULT 0;
ALTER TABLE removed_scores ADD COLUMN from_recap INTEGER NOT NULL DEFAULT 0;
ALTER TABLE removed_scores ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;
-- Restoring a score used to leave it marked as removed.
DELETE FROM removed_scores WHERE EXISTS (
    SELECT 1 FROM results
    WHERE results.guild_id = removed_scores.guild_id AND results.user_id = removed_scores.user_id
        AND source = 'nyt' AND game = puzzle AND iif(won, guesses, 7) = score
);

-- What an Undo button would put back.
CREATE TABLE removals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    by_player INTEGER NOT NULL,
    at INTEGER NOT NULL,
    result TEXT NOT NULL  -- JSON.
);

-- Whether members' own shares bore out the recap's puzzle.
ALTER TABLE recaps ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;

-- Every name that a player has been seen under, as a recap may use any of them.
CREATE TABLE known_names (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, name)
) WITHOUT ROWID;
INSERT INTO known_names SELECT guild_id, user_id, name FROM names;

-- Players who have left a server. Their results stay, in case they come back.
CREATE TABLE departed (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Advice or a hint that was shown on what may be a real puzzle.
CREATE TABLE help_notes (
    user_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    grid TEXT NOT NULL,  -- The replies so far.
    puzzle INTEGER,  -- Known once a share's grid has matched.
    PRIMARY KEY (user_id, at, grid)
) WITHOUT ROWID;

-- A reviewed game. It is ranked only once `source` and `game` tie it to a result.
CREATE TABLE skills (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,  -- Where it was reviewed.
    day INTEGER NOT NULL,
    secret TEXT NOT NULL,
    words TEXT NOT NULL,
    grid TEXT NOT NULL,
    score INTEGER NOT NULL,
    skill INTEGER NOT NULL,
    luck INTEGER,
    helped INTEGER NOT NULL,
    source TEXT,
    game INTEGER,
    UNIQUE (user_id, source, game)
);

-- A server's daily post, or a member's reminder. Each has a timer of the same kind and key.
CREATE TABLE schedules (
    kind TEXT NOT NULL,
    key INTEGER NOT NULL,  -- The server's id, or the member's.
    channel_id INTEGER NOT NULL,  -- 0 for a direct message.
    hour INTEGER NOT NULL,
    zone TEXT NOT NULL,
    active INTEGER NOT NULL,
    fault TEXT NOT NULL,  -- Why it switched itself off.
    done INTEGER NOT NULL,  -- The last day that was posted or skipped.
    tried INTEGER,  -- When a post was begun that is not known to have arrived.
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
