-- Scores of any daily game, where each came from, and what it takes to lose none.

ALTER TABLE results RENAME COLUMN game TO number;
ALTER TABLE results RENAME COLUMN guesses TO spent;  -- Guesses, mistakes, hints or seconds.
ALTER TABLE skills RENAME COLUMN game TO number;
UPDATE removals SET result = json_remove(
    json_set(result, '$.number', json_extract(result, '$.game'),
        '$.spent', json_extract(result, '$.guesses')),
    '$.game', '$.guesses');

-- `Result`, in bot/scores/results.py, explains these.
ALTER TABLE results ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN recorded_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN message_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN words TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN claimed INTEGER;
DROP INDEX other_sources;
CREATE INDEX results_by_day ON results (guild_id, source, boards, day);
CREATE INDEX results_of_message ON results (message_id) WHERE message_id != 0;

-- Each score that the Wordle app has reported, in a recap or as one player's result.
CREATE TABLE app_scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,  -- 0 if it is not known.
    posted INTEGER NOT NULL,
    user_id INTEGER NOT NULL,  -- 0 while `name` is nobody's.
    name TEXT NOT NULL,  -- Where the app gave a name in place of an id.
    puzzle INTEGER NOT NULL,
    score INTEGER NOT NULL,
    hard INTEGER NOT NULL,
    noticed INTEGER NOT NULL DEFAULT 0  -- The channel has been told that the name is nobody's.
);
INSERT INTO app_scores (guild_id, message_id, posted, user_id, name, puzzle, score, hard)
    SELECT guild_id, coalesce(message, 0), coalesce(posted, 0), user_id, '', puzzle, score, hard
    FROM (
        SELECT guild_id, user_id, number AS puzzle, iif(won, spent, 7) AS score, hard
            FROM results WHERE from_recap
        UNION ALL
        SELECT guild_id, user_id, puzzle, score, 0 FROM removed_scores WHERE from_recap
    ) LEFT JOIN (
        SELECT guild_id, puzzle, min(message_id) AS message, posted FROM recaps GROUP BY 1, 2
    ) USING (guild_id, puzzle);
CREATE INDEX app_scores_of_user ON app_scores (user_id, guild_id, puzzle);
CREATE INDEX app_scores_of_message ON app_scores (message_id);
CREATE INDEX app_scores_of_name ON app_scores (guild_id, name) WHERE name != '';
CREATE INDEX recaps_of_guild ON recaps (guild_id);

-- `DatedRecap`, in bot/scores/recap_dates.py, explains this.
ALTER TABLE recaps ADD COLUMN inherited INTEGER NOT NULL DEFAULT 0;
UPDATE recaps SET inherited = 1;

-- Whether the Wordle app's record of that score stays out too, as it did for any removal so far.
ALTER TABLE removed_scores ADD COLUMN covers_app INTEGER NOT NULL DEFAULT 1;

-- Whose a name in a recap is, as a member or a manager has said. 0 is nobody.
CREATE TABLE name_links (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

-- A hash of each name under which recaps listed the member, space-separated.
ALTER TABLE forgotten ADD COLUMN names TEXT NOT NULL DEFAULT '';

-- Whose a name in a spreadsheet is. In a recap it may be another person's.
CREATE TABLE sheet_links (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

-- Every message before this time has been read. 0 if that is not known.
ALTER TABLE tracked_channels ADD COLUMN read_to INTEGER NOT NULL DEFAULT 0;

-- A note is now the latest rows of one board.
CREATE TABLE new_help_notes (
    user_id INTEGER NOT NULL,
    board_id INTEGER NOT NULL,
    grid TEXT NOT NULL,
    at INTEGER NOT NULL,
    disclaimed INTEGER NOT NULL,  -- The player says that it is not today's puzzle.
    PRIMARY KEY (user_id, board_id, grid)
) WITHOUT ROWID;
INSERT INTO new_help_notes SELECT user_id, -at, grid, at, puzzle IS NOT NULL FROM help_notes;
DROP TABLE help_notes;
ALTER TABLE new_help_notes RENAME TO help_notes;

-- `Schedule`, in bot/posts/schedule.py, explains these.
ALTER TABLE schedules ADD COLUMN before INTEGER NOT NULL DEFAULT 1;
ALTER TABLE schedules ADD COLUMN message_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE schedules ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE schedules SET before = done;

-- Who switched a server's daily post on, and is told if it switches itself off.
CREATE TABLE post_managers (
    guild_id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL
);
