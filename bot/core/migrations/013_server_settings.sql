-- A row for each setting that a server has changed, so that a new setting needs no migration.
CREATE TABLE server_settings (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,  -- JSON
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

INSERT INTO server_settings SELECT guild_id, 'time_zone', json_quote(time_zone) FROM guilds;
DROP TABLE guilds;
