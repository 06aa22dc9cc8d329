-- Each kind of timer is run by itself, so that a slow one holds up no other.
DROP INDEX timers_by_due;
CREATE INDEX timers_by_due ON timers (kind, due);

-- A recap is deleted with its server. An older one's server is known only through its channel.
ALTER TABLE recaps ADD COLUMN guild_id INTEGER NOT NULL DEFAULT 0;
UPDATE recaps SET guild_id = channels.guild_id
    FROM (SELECT guild_id, channel_id FROM tracked_channels
        UNION SELECT guild_id, channel_id FROM rounds) AS channels
    WHERE channels.channel_id = recaps.channel_id;
