-- Results of games with several boards.

ALTER TABLE results ADD COLUMN boards INTEGER NOT NULL DEFAULT 1;

-- Finds which sources a server has beyond the standard four, without reading all its results.
CREATE INDEX other_sources ON results (guild_id, source, boards)
    WHERE boards > 1 OR source NOT IN ('nyt', 'daily', 'together', 'solo');

-- Puzzles of different games have the same numbers, so the key needs the source.
CREATE TABLE new_removed_scores (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    puzzle INTEGER NOT NULL,
    score INTEGER NOT NULL,
    by_player INTEGER NOT NULL,
    from_recap INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, source, puzzle, score)
) WITHOUT ROWID;
INSERT INTO new_removed_scores
    SELECT user_id, guild_id, 'nyt', puzzle, score, by_player, from_recap, assisted
    FROM removed_scores;
DROP TABLE removed_scores;
ALTER TABLE new_removed_scores RENAME TO removed_scores;

-- The last day that was posted, and not just skipped.
ALTER TABLE schedules ADD COLUMN sent INTEGER NOT NULL DEFAULT 1;
UPDATE schedules SET sent = done;
