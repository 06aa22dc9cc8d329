import io
import json
import logging
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.core import database_file
from bot.core.settings import Settings
from bot.solver import Solver
from bot.solver.vocabulary import read
from tests.boards import SECRETS, share, side_by_side, turns
from tests.examples import GUESS_THE_WORD, MASTERMIND
from tests.screenshots.drawing import play, screenshot


@pytest.fixture
def winnow(monkeypatch, capsys):
    # `winnow run` logs to this test's captured stream, which is closed when the test ends.
    monkeypatch.setattr(logging.root, "handlers", [])

    def run(*arguments, stdin=b"", terminal=False):
        stream = io.TextIOWrapper(io.BytesIO(stdin))
        stream.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stream)
        monkeypatch.setattr(sys, "argv", ["winnow", *arguments])
        with pytest.raises(SystemExit) as exit_:
            main()
        return exit_.value.code, *capsys.readouterr()

    return run


def test_assist_json(winnow):
    opener = Solver().advise().guess
    advice = Solver().advise([(opener, "YBBGB")])
    code, out, _ = winnow("assist", "-", "--json", stdin="🟨⬛⬛🟩⬛\r\n".encode("utf-16"))
    data = json.loads(out)
    assert (code, data["rows"]) == (0, [{"word": opener, "reply": "YBBGB", "assumed": True}])
    figures = [data[key] for key in ("guess", "remaining", "expected", "solved")]
    assert figures == [advice.guess, advice.remaining, advice.expected, False]


def test_a_reply_of_dashes_is_not_an_option(winnow):
    assert "CRANE BBYBB" in winnow("assist", "crane", "--y--")[1]


def test_assist_with_a_list_of_ones_own(winnow):
    Path("words.txt").write_text(GUESS_THE_WORD)
    out = winnow("assist", "ycbfps 2", "--list", "words.txt", "--rules", "matches")[1]
    assert "Next guess: PCLDOS" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["assist", "crane GBBBB cloud BBBBB"], "It would fit with row 2 as cloud GBBBB"),
        (["assist", "--list", "nowhere.txt"], "nowhere.txt cannot be read"),
        (["assist", "--rules", "chess"], "Unknown rules CHESS"),
        (["assist", "--jsno"], "no option --jsno"),
        (["review", "crane moist"], "--secret moist"),
        (["bench", "--opener", "zzzzz"], "ZZZZZ is not an allowed word"),
        (["bench", "--boards", "2", "--opener", "zzzzz"], "ZZZZZ is not an allowed word"),
        (["bench", "--boards", "3"], "1, 2, 4 or 8 boards"),
        (["bench", "--boards", "2", "--adversary"], "Absurdle is played on one board"),
        (["bench", "--boards", "2", "--answers", "days.csv"], "plays Wordle, not Dordle"),
        (["bench", "--seed", "1"], "--games and --seed need --boards"),
    ],
)
def test_bad_input_exits_2_with_the_cause(winnow, arguments, cause):
    code, out, err = winnow(*arguments)
    assert (code, out) == (2, "")
    assert cause in err


def test_interactive(winnow):
    typed = b"bbbbb\nundo\nnonsense\ncrane bbbbb\nggggg\n"
    code, out, err = winnow("assist", stdin=typed, terminal=True)
    assert (code, out.splitlines()[-1]) == (0, "Solved in 2.")
    assert "no rows" in err


def test_review(winnow):
    data = json.loads(winnow("review", "adieu moist", "--secret", "moist", "--json")[1])
    assert [(move["word"], move["before"]) for move in data["moves"]] == [
        ("adieu", 3168),
        ("moist", 122),
    ]
    assert "MOIST: skill" in winnow("review", "adieu BBGBB moist GGGGG")[1]


def test_a_screenshot_gives_the_same_rows_as_text(winnow):
    Path("game.webp").write_bytes(screenshot(play("moist", "crane", "moist"), format="WEBP"))
    for command in ("assist", "review"):
        as_text = winnow(command, "crane BBBBB moist GGGGG", "--json")
        assert winnow(command, "--image", "game.webp", "--json") == as_text
        assert "lost.png cannot be read" in winnow(command, "--image", "lost.png")[2]


def test_a_doubtful_row_exits_2_and_is_named_until_its_word_is_given(winnow):
    Path("game.png").write_bytes(screenshot(play("moist", "build", "xqzjv", "shift")))
    code, out, err = winnow("assist", "--image", "game.png", "--json")
    assert (code, out, err[:5]) == (2, "", "Row 2")
    rows = json.loads(winnow("assist", "--image", "game.png", "--guesses", "crane", "--json")[1])
    assert [row["word"] for row in rows["rows"]] == ["build", "crane", "shift"]


def test_interactive_corrections(winnow):
    typed = b"crnae bbbbb\ncrane\ncrane bgbbb\nnew\nundo\nproxy ggggg\n"
    out = winnow("assist", stdin=typed, terminal=True)[1]
    assert out.splitlines()[-3:] == ["> CRANE BGBBB", "PROXY GGGGG", "Solved in 2."]


@pytest.mark.parametrize(
    ("flags", "familiar"),
    [
        ([], True),
        (["--no-familiar"], False),
        (["--list", "classic"], False),
        (["--list=classic", "--familiar"], True),
    ],
)
def test_familiar_words_are_the_default_for_nyt_alone(winnow, flags, familiar):
    opener = json.loads(winnow("assist", "--json", *flags)[1])["guess"]
    reviewed = json.loads(winnow("review", "moist GGGGG", "--json", *flags)[1])
    assert (opener in read("likely"), reviewed["moves"][0]["bot_guess"]) == (familiar, opener)


def test_bench(winnow):
    Path("pegs.json").write_text(json.dumps(MASTERMIND))
    game = "bench", "--list", "pegs.json", "--rules", "counts", "--strategy", "minimax,random"
    minimax, random = json.loads(winnow(*game, "--json")[1])
    assert (minimax["total"], minimax["worst"], random["games"]) == (5801, 5, 1296)
    assert "5,801" in winnow(*game)[1]


def test_bench_draws_games_for_several_boards(winnow):
    game = "bench", "--boards", "2", "--games", "6", "--strategy", "all"
    (line,) = json.loads(winnow(*game, "--json")[1])
    assert (line["strategy"], line["games"], line["losses"]) == ("best", 6, 0)
    assert f"{line['mean']:.3f} ± {line['standard_error']:.3f}" in winnow(*game)[1]
    Path("few.txt").write_text("crane slate moist")
    code, _, err = winnow("bench", "--boards", "4", "--list", "few.txt")
    assert (code, "3 words, too few for 4 boards" in err) == (2, True)


def test_bench_plays_the_adversary_once(winnow):
    (line,) = json.loads(winnow("bench", "--adversary", "--json")[1])
    assert (line["games"], line["total"]) == (1, 4)


def test_run_without_a_token_says_what_to_do(winnow):
    code, _, err = winnow("run")
    assert (code, "DISCORD_TOKEN is not set" in err) == (1, True)


def test_doctor_backup_and_restore(winnow, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hush.hush")
    path = Settings().database_path
    database_file.prepare(path)
    assert winnow("backup", "copy")[0] == 0
    path.write_text("garbage" * 100)
    code, out, _ = winnow("doctor")
    assert (code, "FAIL  Database" in out) == (1, True)
    assert winnow("restore", "copy")[0] == 0
    code, out, _ = winnow("doctor")
    assert (code, "hush" in out) == (0, False)


def test_several_boards_in_the_terminal(winnow):
    game = turns(SECRETS[:4], ["crane", "moist", "build"])
    advice = Solver("classic", boards=4).advise(game)
    for flags in ([], ["--boards", "4"]):
        data = json.loads(winnow("assist", side_by_side(game, filler=""), "--json", *flags)[1])
        assert [(row["word"], tuple(row["reply"])) for row in data["rows"]] == game
        assert data["guess"] == advice.guess
        assert [it["remaining"] for it in data["boards"]] == [it.remaining for it in advice.boards]
    assert "Board 1: MOIST, solved in 2" in winnow("assist", side_by_side(game))[1]
    code, _, error = winnow("assist", "BBBBB BYBBB\n\nBBYBB BBBBB")
    assert (code, "--boards 2 for Dordle, or --boards 4 for Quordle" in error) == (2, True)
    assert "1, 2, 4 or 8 boards" in winnow("assist", "--boards", "3", "--json")[2]
    assert "one board" in winnow("review", "--boards", "2", "--adversary")[2]


def test_reviews_of_other_games_in_the_terminal(winnow):
    guesses = ["crane", "moist", "ghost"]
    arguments = ["review", share(turns(SECRETS[:2], guesses)), "--guesses", " ".join(guesses)]
    data = json.loads(winnow(*arguments, "--json")[1])
    assert (data["secret"], data["moves"][2]["reply"]) == (SECRETS[:2], [None, "GGGGG"])
    assert "(3/7)" in winnow(*arguments)[1]
    absurd = json.loads(winnow("assist", "--adversary", "--json")[1])
    assert (absurd["remaining"], absurd["expected"]) == (2309, 4)
    assert "(2/∞)" in winnow("review", "crane moist", "--secret", "moist", "--adversary")[1]


def test_a_bare_grid_in_the_terminal_says_what_it_assumes_and_picks_no_other_words(winnow):
    assert "If you played SLATE, MOUND" in winnow("assist", "BBBBB YBYYB")[1]
    code, _, error = winnow("assist", "YYYGG BBBBB")
    assert (code, "Which words did you play?" in error) == (2, True)


def test_at_the_prompt_other_rows_start_a_new_game(winnow):
    typed = b"crane bbbbb\nadieu bbgbb story yyybb\n"
    last = winnow("assist", stdin=typed, terminal=True)[1].split("> ")[2]
    assert ("ADIEU" in last, "CRANE" in last) == (True, False)


def test_restore_says_when_it_has_replaced_no_database(winnow, monkeypatch, tmp_path):
    """As on a new machine, or when it is run outside the folder whose .env names the database."""
    database_file.prepare(Path("backup"))
    monkeypatch.delenv("DATABASE_PATH")
    monkeypatch.setattr("bot.core.settings.data_folder", lambda: tmp_path / "usual")
    for is_first in (True, False):
        code, out, _ = winnow("restore", "backup")
        assert (code, "There was no database there" in out) == (0, is_first)


def test_restore_says_that_it_is_the_backup_that_is_damaged(winnow):
    Path("backup.gz").write_bytes(b"not a database" * 100)
    code, _, error = winnow("restore", "backup.gz")
    assert (code, "The backup backup.gz is damaged" in error) == (1, True)


def test_restore_stops_at_a_database_that_is_sound_but_cannot_be_read(winnow, monkeypatch):
    database_file.prepare(path := Settings().database_path)
    database_file.back_up(path, Path("backup"))
    real = database_file.open_read_only
    # SQLite fails on a missing folder as on a forbidden file. Root may read any file.
    monkeypatch.setattr(
        database_file, "open_read_only", lambda it: real(Path("no/way") if it == path else it)
    )
    code, _, error = winnow("restore", "backup")
    assert (code, "cannot be opened" in error, list(Path().glob("*.replaced-*"))) == (1, True, [])


def test_restore_does_not_call_an_empty_database_damaged(winnow):
    database_file.prepare(Path("backup"))
    Settings().database_path.touch()
    code, out, _ = winnow("restore", "backup")
    assert (code, "damaged" in out) == (0, False)
