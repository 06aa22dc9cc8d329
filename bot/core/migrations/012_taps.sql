ALTER TABLE puzzles RENAME COLUMN folded TO hints_only;

-- JSON: [[board, place], ...], the taps on the next row's tiles, which Undo takes back.
ALTER TABLE puzzles ADD COLUMN taps TEXT NOT NULL DEFAULT '[]';

-- Nothing reads `version` any more. SQLite 3.34 cannot drop a column, so it gets a new use.
ALTER TABLE puzzles RENAME COLUMN version TO knows_taps;
UPDATE puzzles SET knows_taps = 0;
