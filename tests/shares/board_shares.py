"""Make the shares of Dordle, Quordle and Octordle, for tests and for fuzzing."""

from hypothesis import strategies as st

from bot.shares.several_boards import DORDLE, OCTORDLE, QUORDLE
from tests.examples import emoji

MARKS = {
    None: "🟥",
    **{n: f"{n}\ufe0f\u20e3" for n in range(10)},
    **dict(enumerate("🔟🕚🕛🕐", 10)),
}
FRAGMENTS = [
    *("Daily Dordle 0597 ", "Daily Quordle 78", "Daily Octordle #553", "Daily ", "Sequence "),
    *("Free ", "Quordle", "4&6/7", "X&", "Score: 59", ":six:", ":clock1:", "\u20e3", "⬜⬜⬜⬜⬜ "),
    *(MARKS[n] for n in (None, 0, 1, 4, 9, 10, 13)),
    *("4️⃣6️⃣\n8️⃣5️⃣", "🟩🟩🟩🟩🟩 ⬜🟨⬜⬜⬜\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩\n", "1&2/7"),
]


def _tiles(site, pair):
    def reply(guess, solved):
        if solved and guess >= solved:
            return emoji("GGGGG" if guess == solved else "BBBBB")
        return "⬜🟨⬜⬜⬜"

    guesses = range(1, max(solved or site.scoring.worst for solved in pair) + 1)
    return "\n".join(" ".join(reply(guess, solved) for solved in pair) for guess in guesses)


def board_share(site, puzzle, solved, tiles=False):
    """`solved` has the guess that solved each board, or None."""
    pairs = [solved[left : left + 2] for left in range(0, len(solved), 2)]
    grid = "\n\n".join(_tiles(site, pair) for pair in pairs)
    if site is DORDLE:
        scores = "&".join(str(guess or "X") for guess in solved)
        return f"Daily Dordle {puzzle:04} {scores}/7\n{grid}\nzaratustra.itch.io/dordle"
    marks = "\n".join("".join(MARKS[guess] for guess in pair) for pair in pairs)
    text = f"🙂 Daily Quordle {puzzle}\n{marks}\nm-w.com/games/quordle/"
    if site is OCTORDLE:
        text = f"Daily Octordle #{puzzle}\n{marks}\nScore: {sum(n or 14 for n in solved)}"
    return f"{text}\n{grid}" if tiles else text


@st.composite
def games(draw):
    """The arguments of `board_share`, for a game that is possible."""
    site = draw(st.sampled_from([DORDLE, QUORDLE, OCTORDLE]))
    order = draw(st.permutations(range(1, site.scoring.worst + 1)))[: site.boards]
    missed = draw(st.sets(st.integers(0, 2 * site.boards)))
    solved = [None if board in missed else guess for board, guess in enumerate(order)]
    return site, draw(st.integers(0, 1400)), solved, draw(st.booleans())
