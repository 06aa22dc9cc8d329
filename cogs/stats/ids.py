"""The buttons, menus and forms of scores and settings. A comment names each one's numbers.

A `source` is a `Source.number`. A `period` is a place in `PERIODS`, or else a day's ordinal.
"""

from cogs.shared.actions import Action

# Handled in corrections.py. A `player` of 0 is whoever presses.
scores_of = Action[int, int]("score-list")  # player, skip
scores_pick_player = Action[[]]("score-pick-player")
scores_player_picked = Action[[]]("score-player-picked")
score_picked = Action[int]("score-picked")  # player
score_remove = Action[int, int, int]("score-remove")  # player, source, number
score_clear_mark = Action[int, int, int]("score-clear-mark")  # player, source, number
score_restore = Action[int, int]("score-restore")  # player, removal_id
scores_removed = Action[int]("score-removed")  # skip
removed_picked = Action[[]]("score-removed-picked")
score_form = Action[int, int]("score-form")  # player, source
score_entered = Action[[]]("score-entered")

# Handled in importing.py.
import_history = Action[int]("import-history")  # channel_id
import_pick = Action[[]]("import-pick")
import_picked = Action[[]]("import-picked")

# Handled in leaderboard.py. A `user_id` of 0 is the leaderboard, and any other is that card.
stats_open = Action[int, int]("stats-open")  # period, source
stats_flip = Action[int, int, int]("stats-flip")  # is_card, period, source
stats = Action[int, int, int, int, int, int](
    "stats-view"
)  # owner_id, user_id, period, source, sort, page
stats_period = Action[int, int, int, int]("stats-period")  # owner_id, user_id, source, sort
stats_source = Action[int, int, int, int]("stats-source")  # owner_id, user_id, period, sort
stats_day = Action[int, int, int]("stats-day")  # owner_id, user_id, source
stats_champions = Action[int]("stats-champions")  # source
stats_clear_answer = Action[int]("stats-clear-answer")  # day
coach = Action[[]]("stats-coach")

# Handled in names.py. A `name` is a `PlainName.id`.
claim = Action[int]("name-claim")  # name, or 0 to ask which
claim_picked = Action[[]]("name-claim-picked")
names = Action[int]("name-list")  # skip
name_picked = Action[[]]("name-picked")
name_link = Action[int]("name-link")  # name
name_unlink = Action[int]("name-unlink")  # name

# Handled in posts.py. `number` says which kind of schedule.
schedule = Action[int]("schedule")  # number
schedule_form = Action[int]("schedule-form")  # number
schedule_form_again = Action[int, int, int]("schedule-form-again")  # number, hour, channel_id
schedule_on = Action[int]("schedule-set")  # number
schedule_off = Action[int]("schedule-off")  # number

# Handled in server_settings.py.
server = Action[[]]("server")
server_track = Action[[]]("server-track")
server_games = Action[[]]("server-games")
server_games_picked = Action[[]]("server-games-picked")

# Handled in setting_up.py. An `hour` of 24 is no daily post.
set_up = Action[[]]("set-up")
set_up_again = Action[int, int]("set-up-again")  # channel_id, hour
set_up_done = Action[[]]("set-up-done")
set_up_zone = Action[int, int]("set-up-zone")  # channel_id, hour

# Handled in settings.py.
settings_palette = Action[[]]("settings-palette")
settings_list = Action[[]]("settings-list")
settings_hard = Action[[]]("settings-hard")
settings_familiar = Action[[]]("settings-familiar")
settings_export = Action[[]]("settings-export")
settings_delete = Action[[]]("settings-delete")
settings_delete_confirmed = Action[[]]("settings-delete-confirmed")
settings_opt_in = Action[[]]("settings-opt-in")
settings = Action[[]]("settings")

# Handled in sheets.py. A `draft` is the id of the interaction that brought the file.
sheet_export = Action[[]]("sheet-export")
sheet_form = Action[[]]("sheet-form")
sheet_given = Action[[]]("sheet-given")
sheet_order = Action[int, int]("sheet-order")  # draft, day_first
sheet_draft = Action[int]("sheet-draft")  # draft
sheet_name = Action[int]("sheet-name")  # draft
sheet_link = Action[int, int]("sheet-link")  # draft, person
sheet_unlink = Action[int, int]("sheet-unlink")  # draft, person
sheet_import = Action[int]("sheet-import")  # draft
