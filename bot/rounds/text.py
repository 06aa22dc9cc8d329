"""A hosted round's message, and what Winnow asks of its players."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from bot.core.game import Game, variant_of
from bot.core.text import (
    advice_details,
    advice_headline,
    escape,
    name,
    plain_name,
    reply_text,
    with_few_emoji,
)
from bot.rounds.contest import Contest
from bot.rounds.round import TURN_WAIT, Round, State
from bot.rounds.routing import Choices
from bot.rounds.rows_text import rows_text, secrets_text, untried_text
from bot.solver import Advice
from bot.solver.text import count, is_letter
from bot.solver.words import OWN

_NUMBERS = dict(enumerate(("three", "four", "five", "six", "seven", "eight", "nine", "ten"), 3))

GUESS_RULE = (
    "I play a word at once only if one round is open to you, "
    "and your last move in the past hour was not in another."
)
REPLY_RULE = "Once you say yes, I play your later one-word replies in this round."
_LONGEST_WORD = 30


def countdown(moment: datetime) -> str:
    """Discord shows it as "in 9 minutes", and keeps it current."""
    return f"<t:{int(moment.timestamp())}:R>"


def title(round_: Round) -> str:
    mode, day = round_.mode, round_.day
    return f"{mode.title}, {day.day} {day:%B}" if mode.daily else mode.title


def game_flags(game: Game, ranked: bool, usually_ranked: bool) -> list[str]:
    """What sets a game apart from plain Wordle."""
    built_in = "" if game.word_list in (OWN, "classic") else f"{game.word_list} list"
    flags = [
        variant_of(game).name if game.boards > 1 else "",
        escape(with_few_emoji(game.list_name)) or built_in,
        "hard mode" if game.hard else "",
        "unranked" if usually_ranked and not (ranked and game.rules.coloured) else "",
    ]
    return list(filter(None, flags))


def _heading(round_: Round) -> str:
    parts = [f"**{title(round_)}**"]
    if round_.is_open:
        limit = "" if round_.game.adversary else f" of {round_.game.limit}"
        parts.append(f"guess {len(round_.turns) + 1}{limit}")
    parts += game_flags(round_.game, round_.ranked, round_.mode.ranked)
    if round_.deadline and round_.is_open:
        parts.append(f"ends {countdown(round_.deadline)}")
    if round_.assisted:
        helped = [name(player.name) for player in round_.helped_players[:3]]
        named = round_.mode.anyone_guesses and helped
        parts.append(f"💡 {', '.join(helped)}" if named else "💡")
    return " · ".join(parts)


def _aim(game: Game) -> str:
    word = f"{_NUMBERS[game.words.length]}-letter word"
    if game.adversary:
        return f"Corner the {word}. I change it to dodge you, for as long as the colours allow."
    if game.boards > 1:
        return f"Find {game.boards} {word}s. Each guess goes to every board."
    return f"Find the {word}."


def _how_to_play(round_: Round, takes_replies: bool) -> list[str]:
    lines, game = [], round_.game
    if not round_.turns:
        shared = "Anyone can play. Press Guess" + (
            ", or reply with a word." if takes_replies else "."
        )
        how = shared if round_.mode.anyone_guesses else "Press Guess or type /guess."
        lines.append(f"{_aim(game)} {how}")
    if not game.rules.coloured:
        lines.append(f"Each guess tells you {game.rules.summary}.")
    if round_.shown_words:
        played, capitals = {turn.word for turn in round_.turns}, game.words.capitals
        words = (f"~~{capitals(w)}~~" if w in played else capitals(w) for w in round_.shown_words)
        each = "" if game.any_guess else ", and so must each guess be"
        lines.append(f"It is one of these{each}: {' '.join(words)}")
    if round_.began_late and not round_.turns:
        lines.append("You joined with under two minutes left, so you get no result.")
    return lines


def _whose_turn(round_: Round) -> list[str]:
    if not round_.takes_turns:
        return []
    if not round_.turns:
        return ["Take turns: nobody guesses twice in a row."]
    last, again = name(round_.turns[-1].player.name), countdown(round_.touched + TURN_WAIT)
    return [f"Next: anyone but {last}, whose wait ends {again}."]


def outcome(round_: Round) -> str:
    played, one = len(round_.turns), round_.game.boards == 1
    if round_.state is State.WON:
        found = round_.game.words.capitals(round_.turns[-1].word) + "," if one else "All"
        by = f" by {name(round_.turns[-1].player.name)}" if round_.mode.anyone_guesses else ""
        return f"🎉 {found} solved in {played}{by if one else ''}"
    expired = "This challenge is over" if round_.mode.word_is_set else "This round expired"
    cause = {
        State.LOST: "Out of guesses",
        State.GIVEN_UP: "Given up",
        State.EXPIRED: "Time is up" if round_.deadline else expired,
        State.CANCELLED: "Its channel was deleted, so it does not count",
    }
    return f"{cause[round_.state]}. {secrets_text(round_)}"


def round_text(
    round_: Round,
    high_contrast: bool,
    *,
    pictured: bool,
    takes_replies: bool = True,
    page: int = 0,
    waits: bool = False,
) -> str:
    """`waits` is whether it is part of a race that goes on."""
    rows = rows_text(round_, high_contrast, pictured=pictured, page=page)
    if not round_.is_open:
        lines = [f"### {outcome(round_)}", _heading(round_), *rows]
        lines.append(f"Winnow would have needed {count(round_.bot_guesses, 'guess')}.")
        if waits and round_.deadline:
            lines.append(f"Wait for the others. Time is up {countdown(round_.deadline)}.")
        return "\n".join(lines)
    untried = [untried_text(round_)] if round_.turns and not pictured else []
    how = _how_to_play(round_, takes_replies)
    return "\n".join([_heading(round_), *how, *rows, *untried, *_whose_turn(round_)])


def already_there(round_: Round, may_give_up: bool) -> str:
    """For a /play that has found a round in the place of a new one."""
    if not round_.is_open:
        return "You have played today's. There is a new word at midnight, server time."
    if round_.mode.daily:
        return "You get one try at each day's word, and this one is still open."
    if may_give_up:
        return "This round was already open. Finish it or give up to start another."
    return "This round was already open. Join in, or play alone with `/play mode:solo`."


def receipt(round_: Round) -> str:
    """The private answer to a /guess whose board the whole channel sees."""
    return f"-# You played {round_.game.words.capitals(round_.turns[-1].word)}."


def grid_text(round_: Round, high_contrast: bool) -> str:
    """What the channel sees of a finished private round: no letters."""
    game = round_.game
    score = f"{len(round_.turns) if round_.state is State.WON else 'X'}/{game.limit}"
    flags = ("\\*" if game.hard else "") + (" 💡" if round_.assisted else "")
    header = f"**{name(round_.turns[-1].player.name)}** {score}{flags} · {title(round_)}"
    rows = (reply_text(game.rules, row.reply, high_contrast) for row in round_.rows)
    return "\n".join([header, *rows])


def _cost_of_help(round_: Round) -> str:
    mode = round_.mode
    if round_.assisted:
        cost = "This round has had help already, so it costs nothing more."
    elif mode.contest:
        cost = "It puts you behind those who solve it without help."
    elif not (round_.ranked and round_.game.rules.coloured):
        cost = "This round is unranked, so it costs nothing."
    elif mode.daily:
        cost = "It costs one guess and the day's crown. A win stays a win, and your streak is safe."
    else:
        whom = "everyone in this round " if mode.anyone_guesses else ""
        cost = f"It costs {whom}one guess on the leaderboard. A win stays a win."
    is_seen = mode.anyone_guesses or mode.posts_grid or mode.contest
    return f"{cost} Others will see 💡 by your name." if is_seen else cost


def hint_question(round_: Round, words_left: int) -> str:
    left = f"**{count(words_left, 'word')} left.** Take a hint? It names the best guess."
    return f"{left}\n{_cost_of_help(round_)}"


def hint_text(round_: Round, advice: Advice) -> str:
    guess = round_.game.words.capitals(advice.guess or "")
    return "\n".join(
        [f"# {guess}", advice_headline(advice), *advice_details(advice, round_.game.words.capitals)]
    )


def give_up_warning(round_: Round, counts_as_loss: bool) -> str:
    lines = ["**Give up?**"]
    if round_.mode.anyone_guesses:
        lines.append("It ends the round for everyone. The others lose nothing.")
    if counts_as_loss:
        lines.append("It counts as a loss for you.")
    if round_.mode.one_attempt:
        lines.append("There is no second try.")
    return " ".join(lines)


def advice_notice(copied: Round, user_id: int) -> str:
    """For /assist and /review, when their rows are those of an open round."""
    if copied.is_player(user_id):
        notice = "These rows are from your open round, so it now counts as assisted."
    else:
        notice = (
            "These rows are from this channel's round. If you guess in it, it counts as assisted."
        )
    return notice if copied.assisted else f"{notice} {_cost_of_help(copied)}"


# What Winnow asks before it plays a word that may not be meant as a guess in that round.


def _bold(word: str) -> str:
    return f"**{''.join(filter(is_letter, word))[:_LONGEST_WORD]}**"


def which_round(choices: Choices, word: str) -> str:
    lines = [f"Which round is {_bold(word)} for?"]
    if len(choices.rounds) == 1 and not choices.to_join:
        (only,) = choices.rounds
        where = f"your {only.mode.name} round"
        if not only.mode.private:
            where = "the shared round, where everyone can see it"
        lines = [f"Play {_bold(word)} in {where}?"]
    if choices.last_is_over:
        lines.append("The last round is over.")
    return "\n".join(lines)


def _challenge_title(title: str, setter: str) -> str:
    return f"{title} by {plain_name(setter) or 'someone'}"


def join_labels(contests: Sequence[Contest]) -> list[str]:
    """A button's label for each, latest first. Two of one name are numbered from the oldest."""
    names = [
        f"Join {_challenge_title(it.mode.title.lower(), it.starter.name)}"
        if it.mode.word_is_set
        else f"Join the {it.mode.title.lower()}"
        for it in contests
    ]
    return [
        name if names.count(name) == 1 else f"{name}, no. {names[at:].count(name)}"
        for at, name in enumerate(names)
    ]


def choice_labels(rounds: Sequence[Round]) -> list[str]:
    """A button's label for each. Two of one name are told apart by their last guess."""
    names = [
        _challenge_title(title(it), it.setter_name) if it.mode.word_is_set else title(it)
        for it in rounds
    ]
    uses = Counter(names)
    return [
        name if uses[name] == 1 else f"{name}, {_progress(round_)}"
        for name, round_ in zip(names, rounds, strict=True)
    ]


def _progress(round_: Round) -> str:
    if not round_.turns:
        return "no guess yet"
    return f"after {round_.game.words.capitals(round_.turns[-1].word)}"


def is_it_a_guess(word: str, *, is_spoiler: bool = False) -> str:
    shown = f"||{_bold(word)}||" if is_spoiler else _bold(word)
    return f"Is {shown} your guess?"
