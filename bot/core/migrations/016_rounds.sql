-- Whether a round on a saved list takes any word of its length and script as a guess.
ALTER TABLE saved_lists ADD COLUMN any_guess INTEGER NOT NULL DEFAULT 0;
UPDATE saved_lists SET any_guess = (others = 0);

-- What a player typed, while a question or a refusal is about it. Its button names the id.
CREATE TABLE typed_texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX typed_texts_of_user ON typed_texts (user_id);

-- A last move outlives its round. It has none if that was deleted, or if it is a race's end.
CREATE TABLE new_last_moves (
    sequence INTEGER PRIMARY KEY,
    user_id INTEGER UNIQUE,
    channel_id INTEGER UNIQUE,
    round_id INTEGER REFERENCES rounds ON DELETE SET NULL,
    at INTEGER NOT NULL
);
INSERT INTO new_last_moves SELECT * FROM last_moves;
DROP TABLE last_moves;
ALTER TABLE new_last_moves RENAME TO last_moves;
CREATE INDEX last_moves_of_round ON last_moves (round_id);
