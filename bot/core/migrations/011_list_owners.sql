-- A game names the member whose word list it is played on, so that it goes with their data.
-- For the games stored so far, that is whoever has a saved list of its name, where 0 stands for a
-- server. A list that was pasted, or has been deleted, counts as that of whoever began the game.

CREATE TEMP VIEW games_on_lists AS
    SELECT 'puzzles' AS kind, id, user_id AS began_by, game, list_id FROM puzzles
    UNION ALL SELECT 'reviews', id, user_id, game, list_id FROM reviews
    UNION ALL SELECT 'contests', id, starter_id, game, list_id FROM contests WHERE NOT usual_words
    UNION ALL SELECT 'rounds', rounds.id, coalesce(contests.starter_id, rounds.starter_id),
            rounds.game, rounds.list_id
        FROM rounds LEFT JOIN contests ON contests.id = contest_id WHERE NOT rounds.usual_words;

CREATE TEMP TABLE owners AS
    SELECT kind, id, coalesce(
        (SELECT user_id FROM saved_lists WHERE name = list_name AND user_id = began_by
            AND list_id = played.list_id),
        (SELECT min(user_id) FROM saved_lists WHERE name = list_name AND list_id = played.list_id),
        (SELECT 0 FROM saved_lists WHERE name = list_name AND user_id = 0),
        began_by
    ) AS owner
    FROM (SELECT *, json_extract(game, '$.list_name') AS list_name FROM games_on_lists) AS played
    WHERE list_id IS NOT NULL;

UPDATE puzzles SET game = json_set(game, '$.list_owner', owner)
    FROM owners WHERE kind = 'puzzles' AND owners.id = puzzles.id;
UPDATE reviews SET game = json_set(game, '$.list_owner', owner)
    FROM owners WHERE kind = 'reviews' AND owners.id = reviews.id;
UPDATE contests SET game = json_set(game, '$.list_owner', owner)
    FROM owners WHERE kind = 'contests' AND owners.id = contests.id;
UPDATE rounds SET game = json_set(game, '$.list_owner', owner)
    FROM owners WHERE kind = 'rounds' AND owners.id = rounds.id;

DROP TABLE owners;
DROP VIEW games_on_lists;
