"""What must be true after the soak."""

import json
import re
from collections import Counter
from statistics import median

from bot.app.client import COMMAND_SYNC
from bot.rounds.modes import MODES
from bot.shares.registry import SITES
from bot.solver.rules import BOARDS
from tests.benchmarks.measure import report
from tests.benchmarks.soak.record import FICKLE, KICKED, action_of

_IN_HAND = 30  # Seconds. A kill may cut short an interaction that is younger.
_WARMED_UP = 600  # Seconds. In a shorter run the caches are still filling at the end.


def none(name, found):
    report(name, len(found), at_most=0)
    for example in list(found)[:5]:
        print(f"    {str(example)[:300]}")


def _is_outside_a_kill(record, exchange, seconds):
    return not any(-1 < life.ended - exchange.sent < seconds for life in record.lives[:-1])


def _story(record, exchange):
    ends = [round(life.ended - exchange.sent, 1) for life in record.lives]
    return (
        f"{exchange.name} in {exchange.seat.guild}: calls {exchange.calls}, processes ended {ends}"
    )


def _acknowledgements(record):
    every = list(record.discord.exchanges.values())
    report("Interactions", len(every))
    report("  with a slow or refused call", sum(e.troubled for e in every), at_least=1)
    report("  told that the database is locked", sum("another program" in e.text for e in every))
    report("  told busy", sum("I am busy" in exchange.text for exchange in every))
    judged = [exchange for exchange in every if _is_outside_a_kill(record, exchange, 3)]
    none("Not acknowledged within 3 s", [_story(record, e) for e in judged if not e.acknowledged])
    for name, troubled in (("", False), (" of a call that was slow or refused", True)):
        waits = [
            e.acknowledged - e.sent for e in judged if e.acknowledged and e.troubled == troubled
        ]
        report(f"Slowest acknowledgement{name}", 1000 * max(waits), "ms", at_most=3000)
    thinking = [e for e in every if e.thinking and _is_outside_a_kill(record, e, _IN_HAND)]
    none(
        "Left thinking, with no call refused",
        [_story(record, e) for e in thinking if not e.troubled],
    )


def _moves(record):
    turns = record.sql("SELECT round_id, word FROM turns")
    stored = Counter(word for _, word in turns)
    report("Moves confirmed", len(record.moves), at_least=1)
    none("Moves lost", record.moves - set(turns))
    none("Moves doubled", [word for word in record.sent_words if stored[word] > 1])
    untrue = [
        word
        for word, exchange in record.wrong_guesses.items()
        if "Nothing was changed" in exchange.text and stored[word]
    ]
    none('Moves made, though "Nothing was changed"', untrue)
    still_open = {
        round_id for (round_id,) in record.sql("SELECT id FROM rounds WHERE state='open'")
    }
    none("Rounds shown as over, but open", record.ended & still_open)
    ranked = json.dumps([name for name, mode in MODES.items() if mode.ranked and not mode.contest])
    none(
        "Wins without their result",
        record.sql(
            """SELECT id FROM rounds WHERE state = 'won' AND NOT assisted AND usual_words
                AND guild_id != ? AND mode IN (SELECT value FROM json_each(?))
                AND (mode, id) NOT IN (SELECT source, number FROM results)""",
            *(FICKLE, ranked),
        ),
    )
    confirmed = {word for _, word in record.moves}
    ways = {way for word, way in record.by_chat.items() if word in confirmed}
    none("Ways of guessing in chat that never worked", {"reply", "mention"} - ways)


def _scores(record):
    sql = "SELECT guild_id, user_id, source, number, spent FROM results"
    stored, confirmed, reacted = Counter(record.sql(sql)), set(), record.discord.api.reactions
    for seat, source, puzzle, score, answer in record.shares:
        is_chat = isinstance(answer, dict)
        ticked = answer["id"] in reacted if is_chat else answer.text.startswith("✅")
        if ticked and seat.guild not in (FICKLE, KICKED):
            confirmed.add((seat.guild, seat.user, source, puzzle, score))
    report("Scores confirmed", len(confirmed), at_least=1)
    none("Scores lost or doubled", [score for score in confirmed if stored[score] != 1])
    none("Games whose shares were never recorded", set(SITES) - {s[2] for s in confirmed})


def _posts(record):
    """A post that must be made once has a nonce that names it, where others have a random one."""
    posted = Counter(record.discord.api.posted)
    named = [nonce for _, nonce in posted if "-" in str(nonce)]
    report("Scheduled posts, reminders, grids and race results", len(named), at_least=1)
    none("Posts doubled", [post for post, times in posted.items() if times > 1])


def _coverage(record):
    names = {exchange.name for exchange in record.discord.exchanges.values() if exchange.answered}
    commands = {command["name"] for command in record.discord.api.commands}
    none(f"Commands never used, of {len(commands)}", commands - names)
    played = record.sql(
        """SELECT mode, json_extract(game, '$.boards'), takes_turns, list_id IS NOT NULL
        FROM rounds WHERE id IN (SELECT round_id FROM turns)"""
    )
    modes, boards, turns, lists = map(set, zip(*played, strict=True))
    none(f"Modes never played, of {len(MODES)}", set(MODES) - modes)
    none("Numbers of boards never played", set(BOARDS) - boards)
    read = {boards for boards, exchange in record.screenshots if "**" in exchange.text}
    seen = {
        "taking turns": 1 in turns,
        "a round on a list": 1 in lists,
        "a saved list": record.sql("SELECT 1 FROM saved_lists"),
        "a screenshot": 1 in read,
        "a screenshot of several boards": read - {0, 1},
        "the costliest screenshots": 0 in read,
        "a recap's score": record.sql("SELECT 1 FROM results WHERE from_recap AND user_id > 999"),
        "a server set up by its form": record.sql(
            "SELECT 1 FROM server_settings WHERE name = 'is_set_up'"
        ),
        "a spreadsheet imported": record.done["spreadsheets"],
        "a review of a share": record.sql("SELECT 1 FROM member_answers"),
        "the coach": any("🎓" in it.text for it in record.discord.exchanges.values()),
        "a locked database": record.done["locks"],
    }
    none("Never exercised", [name for name, happened in seen.items() if not happened])
    timers = set(record.noted("timer")) - {COMMAND_SYNC}  # Logging in has tests of its own.
    none(f"Timers never run, of {len(timers)}", timers - set(record.noted("timer run")))
    used = {action_of(name) for name in names if name.startswith("winnow:")} | set(record.pressed)
    actions = set(record.noted("action"))
    report(f"Buttons, menus and forms used, of {len(actions)}", len(actions & used))


def _health(record, seconds):
    none("Tracebacks", re.findall(r"^.*\nTraceback(?s:.*?)\n\w.*", record.log, re.MULTILINE))
    errors = re.findall(r" ERROR (?!.*in use by another program).*", record.log)
    none("Errors logged, but for the locked database", errors)
    none("Calls that Discord would always refuse", record.discord.api.invalid)
    wanted = {"kill": -9, "terminate": 0}
    none(
        "Unclean exits", [it.log[-200:] for it in record.lives if it.exit_code != wanted[it.ending]]
    )
    none("Faults in the database", set(record.sql("PRAGMA integrity_check")) - {("ok",)})
    none("Broken references", record.sql("PRAGMA foreign_key_check"))
    report("Rows of a server when it kicked the bot", record.done["rows of the kicked server"])
    report("  and after the grace period", record.rows_of(KICKED), at_most=0)
    none("Kernels compiled in the bot's own process", set(record.noted("compiled")))
    report("Peak memory", max(life.peak for life in record.lives), "MB", at_most=512)
    memory = record.lives[-1].memory
    third = len(memory) // 3
    middle, last = median(memory[third : 2 * third]), median(memory[2 * third :])
    report("Memory in the middle third of the last process", middle, "MB")
    limit = 15 if seconds >= _WARMED_UP else None
    note = "" if limit else f" (judged in runs of {_WARMED_UP} s or more)"
    report(f"  and more in its last third{note}", last - middle, "MB", at_most=limit)


def check_all(record, seconds):
    for check in (_acknowledgements, _moves, _scores, _posts, _coverage):
        check(record)
    _health(record, seconds)
