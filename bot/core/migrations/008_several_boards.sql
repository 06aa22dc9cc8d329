-- A puzzle's row has a reply for each board, or null for one that was solved earlier:
-- [[word, [reply, ...], assumed, doubtful], ...]
UPDATE puzzles SET rows = (
    SELECT json_group_array(json_replace(value, '$[1]', json_array(json_extract(value, '$[1]'))))
    FROM json_each(puzzles.rows)
);

-- The board whose colours are being tapped. next_tiles has those of each, separated by spaces.
ALTER TABLE puzzles ADD COLUMN next_board INTEGER;
