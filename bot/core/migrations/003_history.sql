-- New York Times answers from after the shipped history. Rows are only ever added, so a game can
-- name its history by one number: the rows up to that revision. A later row for a day corrects it.
CREATE TABLE answers (
    revision INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,
    word TEXT NOT NULL
);

ALTER TABLE preferences ADD COLUMN familiar INTEGER NOT NULL DEFAULT 1;
