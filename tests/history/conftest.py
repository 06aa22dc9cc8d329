import sys

import pytest

from bot.cli import main
from tests.history.feed import stand_in


@pytest.fixture(autouse=True)
def feed(own_folders, monkeypatch):
    """Used by every test here, so that none can reach the real feed."""
    with stand_in() as server:
        monkeypatch.setenv("ANSWER_FEED_URL", server.url)
        yield server


@pytest.fixture
def winnow(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["winnow", *arguments])
        with pytest.raises(SystemExit) as exit_:
            main()
        return exit_.value.code, "".join(capsys.readouterr())

    return run
