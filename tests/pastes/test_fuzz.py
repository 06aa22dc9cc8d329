from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.assist.pasting import Paste
from bot.errors import NAMED
from tests.pastes.fuzzing import READERS, assist, awkward_file, awkward_picture, awkward_text


def check(read, given):
    try:
        assert read(given), given
    except NAMED as error:
        assert 10 < len(str(error).encode()) < 800, given


@pytest.mark.parametrize("name", READERS)
def test_awkward_input_gives_a_result_or_a_short_named_error(name):
    reader, random = READERS[name], Random(0)
    assert reader.read(reader.samples[0])  # Or damaging it would reach little of the reader.
    for _ in range(200):
        check(reader.read, awkward_text(random, reader))
    for _ in range(50 if reader.read_bytes else 0):
        check(reader.read_bytes, awkward_file(random, reader))


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=30)
@given(st.text())
def test_so_does_any_text(name, text):
    check(READERS[name].read, text)


def test_so_does_a_damaged_picture():
    random = Random(0)
    for _ in range(40):
        check(assist, Paste(picture=awkward_picture(random)))
