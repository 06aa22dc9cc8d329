-- Coaching, and Winnow's own games of the real puzzles.

-- JSON: see `Slip` in bot/coach/habits.py. NULL until an older review has been judged again.
ALTER TABLE skills ADD COLUMN slips TEXT;
ALTER TABLE skills ADD COLUMN shared_in INTEGER NOT NULL DEFAULT 0;  -- A server's id.
CREATE INDEX skills_to_judge ON skills (id) WHERE slips IS NULL;

-- The word of a member's reviewed win. It serves that server until the history has the day.
CREATE TABLE member_answers (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;

-- Winnow's score on a day, if that word is its answer.
CREATE TABLE winnow_games (
    day INTEGER NOT NULL,
    word TEXT NOT NULL,
    score INTEGER NOT NULL,
    hard_score INTEGER NOT NULL,
    PRIMARY KEY (day, word)
) WITHOUT ROWID;
