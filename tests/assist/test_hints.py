"""Hints and ratings, against a count of the candidates that shares no code with them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.assist.hints import HINTS, lesson, letter_fact, letter_to_try, rating, words_left
from bot.solver import Row, Solver
from bot.solver.rules import colours
from bot.solver.skill import judge
from bot.solver.words import read
from tests.examples import MASTERMIND

SOLVER = Solver("classic")
NUMBERS = ["no", "one", "two", "three", "four"]


def has(word, trait, tried):
    vowels = [letter in "aeiou" for letter in word]
    if found := re.fullmatch(r"(\w) in (\d)\w\w place", trait):
        return word[int(found[2]) - 1] == found[1].lower()
    if "tried" in trait:
        return len(set(word) - tried) == NUMBERS.index(trait.replace("only", "no").split()[0])
    if "counting Y" in trait:
        return sum(vowels) == NUMBERS.index(trait.split()[0])
    return {
        "no repeated letter": len(set(word)) == 5,
        "a repeated letter": len(set(word)) < 5,
        "a vowel at the start": vowels[0],
        "a vowel at the end": vowels[-1],
    }.get(trait, len(trait) == 1 and trait.lower() in word)


def claimed(sentence, candidates):
    found = re.fullmatch(
        r"(?:([\d,]+) of the [\d,]+ words|.* word left) ha(?:ve|s) (.*)\.", sentence
    )
    return int(found[1].replace(",", "")) if found[1] else len(candidates), found[2]


words = st.sampled_from(read("classic"))


@settings(max_examples=40)
@given(words, st.lists(words, min_size=1, max_size=3))
def test_every_hint_is_true_and_none_names_a_word(secret, guesses):
    rows = tuple(Row(guess, colours(guess, secret)) for guess in guesses if guess != secret)
    tried = {letter for row in rows for letter in row.guess}
    fitting = [w for w in read("classic") if all(colours(g, w) == reply for g, reply in rows)]
    left, fact, letter = (hint(SOLVER, rows) for hint in HINTS)
    assert left.startswith(f"{len(fitting):,} word")

    number, trait = claimed(fact, fitting)
    assert sum(has(word, trait, tried) for word in fitting) == number >= len(fitting) / 2
    assert set(re.findall(r"\b[A-XZ]\b", fact)) <= {letter.upper() for letter in tried}

    trait, sentence = re.fullmatch(r"Try (.*?)\. (.*)", letter).groups()
    assert sum(has(word, trait, tried) for word in fitting) == claimed(sentence, fitting)[0] > 0
    assert set(re.findall(r"[A-Z]{5}", left + fact + letter)) <= set(map(str.upper, guesses))


@pytest.mark.parametrize("rules", ["counts", "matches"])
def test_hints_under_rules_with_no_tiles(rules):
    solver = Solver(MASTERMIND[:216], rules)
    rows = (Row("abcd", solver.rules.score("abcd", "adda")),)
    assert "ABCD was" in words_left(solver, rows)
    assert "place" not in letter_fact(solver, rows)
    assert letter_to_try(solver, rows).startswith("Try ")


def judged(played, secret, word, solver=SOLVER):
    return judge(solver, tuple(Row(w, colours(w, secret)) for w in played.split()), word)


def test_a_rating_says_what_a_word_would_do_and_names_no_other():
    said = rating(SOLVER.rules, judged("crane", "moist", "cloud"))
    assert re.findall("[A-Z]{5}", said) == ["CLOUD"]
    assert "does not fit row 1" in said
    hard = judged("crane", "proxy", "cloud", Solver("classic", hard=True))
    assert "Hard mode does not allow CLOUD: 2nd letter must be R" in rating(SOLVER.rules, hard)


@pytest.mark.parametrize(
    ("played", "secret", "word", "missed"),
    [
        ("", "moist", "mamma", "tests only 2 different letters"),
        ("crane", "moist", "crane", "told you nothing new"),
        ("crane", "moist", "trace", "reused the grey R, A, C and E"),
        ("fuzzy", "cloud", "hutch", "kept the yellow U in 2nd place"),
        ("crane moist", "foist", "zebra", "nothing new"),
        (
            "crane proud prowl proof",
            "proxy",
            "proms",
            "an unlikely answer. PROXY was the only likely one",
        ),
        ("crane light might sight", "fight", "tight", "It was a risk"),
    ],
)
def test_a_lesson_names_what_the_guess_missed(played, secret, word, missed):
    assert missed in lesson(SOLVER.rules, judged(played, secret, word))
