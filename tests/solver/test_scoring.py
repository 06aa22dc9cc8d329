from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.solver import RULES, Row, Solver, tables
from bot.solver.rules import WORDLE, colours, hard_mode_fault
from bot.solver.words import own
from tests.examples import random_words

# Few letters, so that repeats are the rule.
word_lists = st.integers(3, 7).flatmap(
    lambda n: st.lists(st.text("abcñ", min_size=n, max_size=n), min_size=2, max_size=40)
)


@pytest.mark.parametrize(
    ("guess", "secret", "reply"),
    [
        ("geese", "those", "BBBGG"),
        ("speed", "abide", "BBYBY"),
        ("speed", "erase", "YBYYB"),
        ("allay", "llama", "YGYYB"),
        ("mamma", "maxim", "GGYBB"),
    ],
)
def test_repeated_letters(guess, secret, reply):
    assert colours(guess, secret) == reply


def test_other_rules_count_the_colours():
    assert RULES["counts"].score("allay", "llama") == "1,3"
    assert RULES["matches"].score("ycbfps", "pcldos") == "2"


@given(word_lists, st.sampled_from(list(RULES.values())))
def test_kernels_agree_with_the_readable_scorer(words, rules):
    words = own(words)
    replies, everything = tables.codes(rules, words.length).replies, np.arange(len(words.guesses))
    table = tables.table(words, rules, everything, everything)
    spread = tables.spread(words, rules, everything, everything, words.weights)
    for number, guess in enumerate(words.guesses):
        expected = [rules.score(guess, secret) for secret in words.secrets]
        assert [
            replies[code] for code in tables.column(words, rules, guess, everything)
        ] == expected
        pairs = set(zip(table[:, number], expected, strict=True))
        assert len(pairs) == len(set(expected)) == len(set(table[:, number]))
        assert spread.heaviest[number] == max(map(expected.count, expected))


def test_kernels_agree_when_letters_outnumber_what_they_remember():
    random, alphabet = Random(2), [chr(0x4E00 + n) for n in range(400)]
    words = own("".join(random.choices(random.sample(alphabet, 3), k=5)) for _ in range(600))
    replies, everything = tables.codes(WORDLE, 5).replies, np.arange(len(words.secrets))
    table = tables.table(words, WORDLE, everything[:100], everything)
    expected = [
        [colours(guess, secret) for guess in words.guesses[:100]] for secret in words.secrets
    ]
    assert [[replies[code] for code in row] for row in table] == expected


def test_the_win_keeps_its_own_code_past_255_replies():
    words = own(random_words(Random(1), 2000, 10))
    table = tables.table(words, WORDLE, np.arange(20), np.arange(2000))
    assert len(set(table[:, 0])) == 256
    assert np.argwhere(table == 0).tolist() == [[n, n] for n in range(20)]


@given(word_lists, st.randoms(use_true_random=False))
def test_the_hard_mode_pool_is_what_the_readable_rule_allows(words, random):
    solver, secret = Solver(words, hard=True), random.choice(words)
    rows = tuple(Row(guess, colours(guess, secret)) for guess in random.choices(words, k=2))
    position = solver.position(rows)
    allowed = [word for word in solver.words.guesses if not hard_mode_fault(word, rows)]
    assert list(map(position.word, position.pool)) == allowed


@pytest.mark.parametrize(
    ("guess", "row", "fault"),
    [
        ("slate", ("crane", "BGBBB"), "2nd letter must be R"),
        ("moist", ("crane", "BBYBB"), "guess must contain A"),
        ("bread", ("geese", "BYYBB"), "guess must contain E twice"),
        ("crank", ("crane", "BGBBB"), None),  # Grey letters may be used again.
    ],
)
def test_hard_mode_reasons(guess, row, fault):
    assert hard_mode_fault(guess, [Row(*row)]) == fault
