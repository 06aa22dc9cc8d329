import json
import unicodedata

import pytest

from bot.errors import NAMED
from bot.pastes.word_lists import read_word_list

WORDS = ["añejo", "crème", "große"]
LINES = "\n".join(WORDS)


@pytest.mark.parametrize(
    "data",
    [
        *(
            LINES.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
        ),
        json.dumps(WORDS).encode(),
        json.dumps(WORDS, ensure_ascii=False, indent=2).encode("utf-16"),
        unicodedata.normalize("NFD", LINES),
        "# my words\r\nAÑEJO\r\n\r\n Crème \r\nañejo\r\ngroße\r\n",
        'word\n"añejo",\n"crème";große',
    ],
)
def test_every_way_of_saving_reads_the_same(data):
    assert list(read_word_list(data).secrets) == WORDS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("cats crane slate", "CATS has 4 letters, but the list's other words have 5"),
        ("ab cd", "3 to 10 letters"),
        ("crane sl@te", "SL@TE in the list is not made of letters"),
        (b"", "no words"),
        ("a" + "\u0301\u0316" * 200_000, "3 to 10 letters"),
        ("яблок\nгруша".encode("cp1251"), "Save it as UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0", "not plain text"),
        (" ".join(f"{n:05}" for n in range(20_001)), "more than 20,000 words"),
        (b"a" * 2_000_001, "over 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(data, message):
    with pytest.raises(NAMED, match=message):
        read_word_list(data)
