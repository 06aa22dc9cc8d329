import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import own_lists
from bot.errors import NAMED
from bot.lists.text import list_file
from bot.pastes.rows import read_rows
from bot.pastes.word_lists import encoding_note, read_word_list, telling_words
from bot.solver import RULES, Solver, SolverError
from bot.solver.vocabulary import read
from tests.examples import reference

WORDS = ["añejo", "crème", "große"]
LINES = "\n".join(WORDS)
FOUR = ["crane", "slate", "moist", "pudgy"]


def secrets(source):
    return list(read_word_list(source).words.secrets)


@pytest.mark.parametrize("case", reference("word_lists"), ids=lambda case: case["form"])
def test_each_kind_of_public_list(case):
    words = read_word_list(case["text"].encode()).words
    assert list(words.secrets) == case.get("words", list(words.secrets))
    if "grid" in case:
        given = read_rows(case["grid"], "", words, RULES["wordle"])
        rows = [[row[0], *row[1]] for row in given]
        assert rows == case.get("rows", rows)
        assert Solver(words).advise(rows).remaining == case.get("remaining", 1)


@pytest.mark.parametrize(
    "data",
    [
        *(LINES.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        json.dumps(WORDS).encode(),
        json.dumps(WORDS, ensure_ascii=False, indent=2).encode("utf-16"),
        json.dumps([unicodedata.normalize("NFD", word) for word in WORDS]),
        unicodedata.normalize("NFD", LINES),
        "# my words\r\nAÑEJO\r\n\r\n Crème \r\nañejo\r\ngroße\r\n",
        'word\n"añejo",\n"crème";große',
    ],
)
def test_every_way_of_saving_reads_the_same(data):
    assert secrets(data) == WORDS


@pytest.mark.parametrize(
    ("code_page", "words"),
    [
        ("cp1250", "żółty gęsty część śnieg łóżko wiąże będąc długi"),
        ("cp1251", "слово книга город земля время"),
        ("cp1252", "árbol están según había quizá débil único"),
        ("cp1252", "größe äpfel küche schön würde"),
        ("koi8-r", "слово книга город земля время"),
        ("cp1256", "مدرسة حكومة جامعة مدينة سيارة تاريخ"),
        ("cp1254", "kırık sınır güneş yağış çiçek doğru"),
    ],
)
def test_older_encodings(code_page, words):
    text = words.replace(" ", "\r\n")
    assert secrets(text.encode(code_page)) == secrets(text)
    assert read_word_list(text.encode(code_page)).guessed_encoding
    assert not read_word_list(text.encode()).guessed_encoding


@pytest.mark.parametrize(
    "text",
    [
        "crane, slate,\nmoist, pudgy",
        "crane,slate\nmoist,pudgy\ncrane,slate",
        "1. crane 2. slate 3. moist 4. pudgy",
        "crane 41250 slate 30917 moist 20488 pudgy 10236",
        "1)crane\n2)slate\n3)moist\n4)pudgy",
        "1 - crane\n2 - slate\n3 - moist\n4 - pudgy",
        "My five letter words\ncrane\nslate\nmoist\npudgy",
        "words:\n  - crane\n  - slate\n  - moist\n  - pudgy",
        "token\tcount\ncrane\t4\nslate\t3\nmoist\t2\npudgy\t1",
        "word,count\ncrane,4\nslate,3\nmoist,2\npudgy,1\nTotal,10",
        "rank,word\n#N/A,crane\n#DIV/0!,slate\n#a remark\n3,moist\n4,pudgy",
        "Top words\nword,other\ncrane,stork\nslate,stone\nmoist,soggy\npudgy,plump",
        'crane,"a bird, or a hoist"\nslate,stone\nmoist,damp\npudgy,"short, stout"',
        "crane - a large bird\nslate - a stone\nmoist - a bit wet\npudgy - plump",
        "| Word | Use |\n|---|---|\n| crane | 4 |\n| slate | 3 |\n| moist | 2 |\n| pudgy | 1 |",
        "4\ncrane/SM\nslate/DG\nmoist\npudgy/RT",
        "2021-06-19 crane\n2021-06-20 slate\n2021-06-21 moist\n2021-06-22 pudgy",
        'const words = ["crane", "slate", // These are "eerie".\n "moist", "pudgy",];',
        'WORDS = ("crane slate moist pudgy").split()',
        'export default {"words": ["crane", "slate", "moist", "pudgy"], "level": 1}',
        json.dumps([{"id": 10_000 + n, "word": word} for n, word in enumerate(FOUR)]),
        json.dumps([[word, 10_000 + n] for n, word in enumerate(FOUR)]),
        json.dumps({"name": "birds", "level": 3, "data": {"words": FOUR}}),
        json.dumps({"words": [{"word": word, "count": 1} for word in FOUR]}),
        json.dumps({f"2021-06-1{n}": word for n, word in enumerate(FOUR)}),
        json.dumps({word: {"count": 1, "kind": "noun"} for word in FOUR}),
        "crane slate moist pudgy ox cat bird robins sparrow penguin ostrich kestrel vulture",
    ],
)
def test_other_forms(text):
    assert secrets(text) == FOUR


def test_what_was_not_read_is_named():
    reading = read_word_list("Words\ncrane\nox\nice cream\nsl@te\nslate\n42\nox\nmoist\npudgy")
    assert (reading.heading, reading.left_out) == ("Words", ("ox", "ice cream", "sl@te"))
    assert read_word_list("crane,bird\nslate,rock\nmoist,damp").other_column == "bird"
    assert read_word_list("crane,12\nslate,7\nmoist,1")[1:4] == ((), "", "")


def test_the_word_words_is_a_heading_only_at_the_top_of_a_column():
    assert secrets("words crane slate") == ["words", "crane", "slate"]
    assert secrets("crane\nwords\nslate") == ["crane", "words", "slate"]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"guesses": ["moist", "crane", "pudgy"], "solutions": ["crane", "slate"]}),
        '```json\n{"secrets": ["crane", "slate",], "guesses": ["moist", "pudgy"]}\n```',
        "const VALID = ['moist', 'pudgy'];\nconst ANSWERS: string[] = [\n'crane', 'slate']",
    ],
)
def test_more_allowed_guesses_survive_being_stored(text):
    words = own_lists.from_text(read_word_list(text).words.text)
    assert (list(words.secrets), list(words.guesses)) == (FOUR[:2], FOUR)


@pytest.mark.parametrize(
    ("text", "typed", "word", "capitals"),
    [
        ("KIRIK SİNİR SINIR KİRLİ", "SINIR", "sınır", "SINIR"),
        ("KIRIK SİNİR SINIR KİRLİ", "Sinir", "sinir", "SİNİR"),
        ("kırık sınır kirli", "KIRLI", "kirli", "KİRLİ"),  # From an English keyboard.
        ("kırık sınır kirli", "kirik", "kırık", "KIRIK"),
        ("MOIST CRANE İZMİR", "MOIST", "moist", "MOIST"),
        ("MOIST CRANE SLATE ERDOĞAN İSTANBUL", "moist", "moist", "MOIST"),
        ("moist crane kırık", "MOIST", "moist", "MOIST"),
        ("moist crane kırık", "KIRIK", "kırık", "KIRIK"),
        (" ".join(read("classic")).upper() + " İZMİR İZNİK", "MOIST", "moist", "MOIST"),
        ("λόγος σοφία", "ΛΟΓΟΣ", "λογοσ", "ΛΟΓΟΣ"),
        ("ΛΟΓΟΣ ΣΟΦΙΑ", "λόγος", "λογοσ", "ΛΟΓΟΣ"),
        ("arbol señor", "Árbol", "arbol", "ARBOL"),
        ("canas cañas", "CAÑAS!", "cañas", "CAÑAS"),
        ("große küche", "GROẞE", "große", "GROßE"),
        ("1122 3456", "1️⃣1️⃣2️⃣2️⃣", "1122", "1122"),
    ],
    ids=lambda value: value[:20],
)
def test_a_guess_is_read_and_shown_in_the_lists_language(text, typed, word, capitals):
    words = read_word_list(text).words
    assert word in words
    assert (words.read(typed), words.capitals(word)) == (word, capitals)


def test_a_list_given_in_python_is_taken_as_it_is():
    assert list(Solver(["Words", "ΛΟΓΟΣ"]).words.secrets) == ["words", "λογος"]
    with pytest.raises(SolverError, match="CATS has 4 letters"):
        Solver(["cats", "crane", "slate"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("abñж1", min_size=4, max_size=4), min_size=1, unique=True), st.text("abñ "))
def test_a_packed_list_finds_its_words_and_no_others(listed, other):
    words = own_lists.from_text(" ".join(listed))
    assert [words.numbers[word] for word in listed] == list(range(len(listed)))
    assert [words.guesses[n] for n in range(-1, len(listed))] == [listed[-1], *listed]
    for absent in (other, " ".join(listed)[2:6], " ".join(listed[:2])):
        assert (absent in words) == (absent in listed)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("ab cd", "no words of 3 to 10 letters or digits. AB is not one"),
        (b"", "no words"),
        (b"word,count\r\n", "a heading, WORD COUNT, but no words"),
        (b"Rank;Word;Frequency", "a heading, RANK WORD FREQUENCY, but no words"),
        (b"count\n912\n77\n6", "a heading, COUNT, but no words"),
        (b"Words\n", "a heading, WORDS, but no words"),
        ("crème\nbrûlé".encode("utf-16")[:-1], "not plain text"),
        ("[" * 100_000, "no words"),
        ("a" + "\u0301\u0316" * 200_000, "3 to 10 letters"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0", "not plain text"),
        (b"{\\rtf1\\ansi\n\\f0 horse\\\nzebra\\\nmouse}", "Save it as .txt or .csv"),
        (b"PK\x03\x04[Content_Types].xml horse", "Save it as .txt or .csv"),
        (" ".join(f"{n:05}" for n in range(20_001)), "more than 20,000 words"),
        ("a " * 900_000, "over 200,000 entries"),
        (f"[{'[],' * 600_000}[]]", "over 200,000 entries"),
        (b"a" * 2_000_001, "over 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(data, message):
    with pytest.raises(NAMED, match=message):
        read_word_list(data)


def test_the_terminal_names_a_guessed_encoding_and_shows_the_words_that_it_bears_on():
    text = " ".join([*read("classic")[:30], "größe", "küche"])
    (note,) = encoding_note(read_word_list(text.encode("cp1252")))
    assert re.search(r"read as [\w-]+: größe, küche, aback", note)
    assert encoding_note(read_word_list(text.encode("utf-16"))) == []


def test_a_word_that_was_garbled_into_no_word_is_shown_too():
    assert telling_words(read_word_list("crane slate a±ejo ox")) == "a±ejo, crane, slate"


@pytest.mark.parametrize("text", ["guess crane", "secret answer", "guess crane\nwords slate"])
def test_a_download_makes_the_same_list_whatever_its_first_word(text):
    _, data = list_file(own_lists.from_text(text))
    assert read_word_list(data).words.text == text


def test_the_arabic_comma_separates_words():
    assert len(read_word_list("مدرسة، حديقة، سيارة").words.secrets) == 3
