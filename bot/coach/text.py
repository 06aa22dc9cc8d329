"""The Coach page as text."""

from bot.coach.habits import FEWEST_FOR_TREND, FEWEST_GAMES, Coaching, Habit, Lesson, Trend
from bot.core.text import tiles
from bot.solver.text import count, upper

_HABITS = {
    Habit.OPENER: ("A weak opener", "Open with five different common letters, mostly consonants."),
    Habit.GREY: ("Reusing grey letters", "A grey letter tells you nothing the second time."),
    Habit.DROPPED: ("Dropping letters that you know", "Keep your greens and yellows in play."),
    Habit.TRAP: (
        "Guessing one by one in a trap",
        "When many words look alike, test several of their letters at once.",
    ),
    Habit.PROBE: ("Probing with two words left", "Play one of the two: it may win at once."),
}
HOW_COSTS_ARE_FOUND = "A cost is the guesses that your word adds on average, beside Winnow's."


def too_few(games: int) -> str:
    more = count(FEWEST_GAMES - games, "more game")
    return f"### 🎓 Review {more} to meet your coach\nPost your Wordle, then /review it."


def coaching_text(coaching: Coaching, high_contrast: bool) -> str:
    games = f"your last {count(len(coaching.games), 'reviewed game')}"
    if coaching.lessons:
        lines = [f"### 🎓 What cost you most in {games}"]
        for number, lesson in enumerate(coaching.lessons, 1):
            lines += _lesson_lines(number, lesson, len(coaching.games), high_contrast)
    else:
        lines = [f"### 🎓 No costly habit shows in {games}"]
    return "\n".join([*lines, _trend_text(coaching)])


def _lesson_lines(number: int, lesson: Lesson, games: int, high_contrast: bool) -> list[str]:
    (title, advice), slip = _HABITS[lesson.habit], lesson.example
    above = list(zip(lesson.game.words, lesson.game.grid, strict=False))[: slip.row - 1]
    rows = [f"> {tiles(reply, high_contrast)} {upper(word)}" for word, reply in above]
    played = "Then you played" if rows else "You opened with"
    return [
        f"**{number}. {title}: {lesson.per_game:.2f} guesses a game**",
        f"In {lesson.games} of {games} games. {advice}",
        *rows,
        f"> {played} {upper(slip.played)}. Better: **{upper(slip.better)}**.",
        "",
    ]


def _trend_text(coaching: Coaching) -> str:
    earlier, later = (f"{skill:.0f}" for skill in coaching.skills)
    change = f"Your skill went from {earlier} in the first half of them to {later} in the second"
    return {
        Trend.TOO_FEW: f"From {FEWEST_FOR_TREND} games on, I can say whether you are improving.",
        Trend.UNCLEAR: f"**No clear change yet.** {change}, which could be chance.",
        Trend.BETTER: f"**You are improving.** {change}.",
        Trend.WORSE: f"**You have been playing less well.** {change}.",
    }[coaching.trend]
