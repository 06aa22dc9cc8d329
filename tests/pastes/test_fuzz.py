import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import NAMED
from tests.pastes.fuzzing import FRAGMENTS, READERS


@pytest.mark.parametrize("reader", READERS)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join) | st.text())
def test_any_text_gives_a_result_or_a_short_named_error(reader, text):
    try:
        assert READERS[reader](text)
    except NAMED as error:
        assert 10 < len(str(error)) < 400
