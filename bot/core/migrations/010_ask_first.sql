-- What Winnow must know to play a word without asking.

DROP TABLE last_shown;

-- Each player's last move, and the end of each channel's last shared round. A row has one of the
-- two ids, and a later row has a higher `sequence`, as many moves may share a second.
CREATE TABLE last_moves (
    sequence INTEGER PRIMARY KEY,
    user_id INTEGER UNIQUE,
    channel_id INTEGER UNIQUE,
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    at INTEGER NOT NULL
);
CREATE INDEX last_moves_of_round ON last_moves (round_id);

-- Who has said that their one-word replies in a shared round are guesses.
CREATE TABLE reply_guessers (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (round_id, user_id)
) WITHOUT ROWID;
CREATE INDEX reply_guessers_of_user ON reply_guessers (user_id);
