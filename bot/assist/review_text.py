"""A review as text."""

from bot.assist.hints import WEAK, lesson
from bot.assist.text import mark, side_by_side
from bot.core.game import WORDLE, Game, variant_of
from bot.core.text import MOST_EMOJI, describe, tiles
from bot.solver.review import Move, Review
from bot.solver.rules import MAX_ROWS
from bot.solver.text import Capitals, count
from bot.solver.turns import Turn

_MOST_REMARKS = 5
_MOST_TILES = MOST_EMOJI - 30  # The rest are for remarks, and for a name above a share.
_SIDE_BY_SIDE = 2  # With more boards than this, the tiles would not fit a phone.


def score(review: Review) -> str:
    guesses, limit = len(review.moves), review.limit
    if not review.finished:
        return f"unfinished after {count(guesses, 'guess')}"
    if review.won and guesses > limit:
        return f"X/{limit}, found in {guesses}"
    return f"{guesses if review.won else 'X'}/{_limit(review)}"


def _limit(review: Review) -> str:
    """Absurdle has none, though a board holds only so many rows."""
    return "∞" if review.limit == MAX_ROWS else str(review.limit)


def remarks(review: Review, capitals: Capitals, most: int = _MOST_REMARKS) -> dict[int, str]:
    """By the move's index: a sentence for each that broke hard mode, and for the weakest."""
    said = {}
    for index, move in sorted(enumerate(review.moves), key=lambda pair: pair[1].skill):
        if fault := move.judgement.breaks_hard_mode:
            said[index] = f"Hard mode does not allow it: {fault}."
        elif move.skill < WEAK:
            said[index] = lesson(review.rules, move.judgement, capitals)
    return dict(list(said.items())[:most])


def _marks(judged: Move | Review) -> str:
    return f"skill {judged.skill}" + ("" if judged.luck is None else f" · luck {judged.luck}")


def about(review: Review, game: Game) -> str:
    """The small print."""
    return describe(game) + (" · widened to all words" if review.widened else "")


def _tiles_fit(game: Game, rows: int) -> bool:
    return game.boards <= _SIDE_BY_SIDE and rows * game.boards * game.words.length <= _MOST_TILES


def review_text(review: Review, game: Game, high_contrast: bool) -> str:
    upper = game.words.capitals
    said, with_tiles = remarks(review, upper), _tiles_fit(game, len(review.moves))

    def line(turn: Turn) -> str:
        word = f"**{upper(turn.guess)}**"
        if with_tiles:
            return f"{side_by_side(game, turn.replies, high_contrast)}  {word}"
        wins = [at for at, it in enumerate(turn.replies) if it == game.rules.win(len(turn.guess))]
        return word + "".join(f" ✅{mark(at)}" for at in wins)

    if game.boards == 1:
        lines = ["## " + " ".join(filter(None, [upper(review.secret), score(review)]))]
    else:
        secrets = " · ".join(upper(secret) or "?" for secret in review.secrets)
        lines = [f"## {variant_of(game).name} {score(review)}", secrets]
    scale = "Skill 100 is best." + ("" if game.adversary else " Luck 50 is usual.")
    lines += [f"**Overall: {_marks(review)}**", scale, ""]
    for index, move in enumerate(review.moves):
        lines.append(line(move.turn))
        if not move.forced:
            lines.append(f"{_words_left(move)} · {_marks(move)}")
        elif game.boards == 1:
            lines[-1] += " · the last word left"
        if index in said:
            lines.append(f"💡 {said[index]}")
        elif not move.forced:
            best = "best" if move.skill == 100 else f"best: {upper(move.judgement.best.word)}"
            lines[-1 if game.boards == _SIDE_BY_SIDE else -2] += f" · {best}"  # Where it fits.
    if turns := review.bot_turns:
        took = len(turns) if review.bot_won else "X"
        lines += ["", f"**Winnow's game: {took}/{_limit(review)}**"]
        if _tiles_fit(game, len(review.moves) + len(turns)):
            lines += map(line, turns)
        else:
            lines.append(" ".join(upper(turn.guess) for turn in turns))
    return "\n".join(lines)


def _words_left(move: Move) -> str:
    if len(move.left) == 1:
        return "solved" if each_left(move) == ["✓"] else f"{count(move.after, 'word')} left"
    unsolved = [left for left in each_left(move) if left != "✓"]
    return f"{' + '.join(unsolved)} left" if unsolved else "all solved"


def each_left(move: Move) -> list[str]:
    """The words left on each board after a move, or a tick once it is solved."""
    return [
        str(left) if reply and set(reply) != {"G"} else "✓"
        for left, reply in zip(move.left, move.turn.replies, strict=True)
    ]


def share_text(review: Review, game: Game, high_contrast: bool) -> str:
    """No letters, and no counts of words either, which could narrow the secret down.

    Where the replies would not fit, each board has one tile, which is green once it is solved.
    """
    rows = []
    for move in review.moves:
        shown = side_by_side(game, move.turn.replies, high_contrast)
        if not _tiles_fit(game, len(review.moves)):
            solved = "".join("G" if left == "✓" else "B" for left in each_left(move))
            shown = tiles(solved, high_contrast)
        rows.append(f"{shown}  {_marks(move)}")
    name = "" if (variant := variant_of(game)) == WORDLE else f"{variant.name} "
    return "\n".join([f"{name}{score(review)} · {_marks(review)}", *rows])
