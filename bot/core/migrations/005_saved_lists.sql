-- Word lists saved under a name, by a server or by a member. The words are in word_lists.

CREATE TABLE saved_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,  -- 0 in a member's list.
    user_id INTEGER NOT NULL,  -- 0 in a server's list.
    name TEXT NOT NULL,
    list_id TEXT NOT NULL REFERENCES word_lists,
    secrets INTEGER NOT NULL,  -- How many.
    others INTEGER NOT NULL,  -- How many more words may be guessed.
    length INTEGER NOT NULL,  -- Of each word.
    is_default INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, user_id, name),
    CHECK ((guild_id = 0) != (user_id = 0))
);
CREATE INDEX saved_lists_of_user ON saved_lists (user_id);
CREATE INDEX saved_lists_of_list ON saved_lists (list_id);
CREATE UNIQUE INDEX one_default_list ON saved_lists (guild_id) WHERE is_default;
