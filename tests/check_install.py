"""Install from a wheel and from a git URL, and use each install far from the checkout."""

import asyncio
import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from tests.loopback import ROOT, Loopback
from tests.loopback.api import text_of


def run(*command, **how):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **how).stdout


async def check_run(python, folder):
    async with (
        Loopback() as discord,
        discord.bot(folder / "db", python=python),
        asyncio.timeout(300),
    ):
        await discord.ready.wait()
        exchange = await discord.slash("play")
        await exchange.done.wait()
    (board,) = discord.history[exchange.seat.channel].values()
    assert "Shared round" in text_of(board), discord.log
    assert "WARNING" not in discord.log, discord.log  # As when a book is missing.


def check_demo(winnow, folder):
    with subprocess.Popen([winnow, "demo"], stdout=subprocess.PIPE, text=True, cwd=folder) as demo:
        try:
            address = next(line for line in demo.stdout if line.startswith("http://127.0.0.1"))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"SimCord" in direct.open(address.strip(), timeout=30).read()
        finally:
            demo.terminate()
    assert demo.returncode == 0


def git_url(source_archive, folder):
    """Of a repository that holds the files as they are now, committed or not."""
    folder.mkdir()
    run("tar", "-xzf", source_archive, "--strip-components=1", cwd=folder)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "--message=test")):
        run(*git, *step, cwd=folder, stderr=subprocess.STDOUT)
    return f"git+{folder.as_uri()}"


def main(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, stderr=subprocess.STDOUT)
    (wheel,), (source_archive,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    run(sys.executable, "-m", "venv", folder / "venv")
    python, winnow = folder / "venv/bin/python", folder / "venv/bin/winnow"
    # The demo's dependencies come with the first install, and stay for the second.
    for source in (f"{wheel}[demo]", git_url(source_archive, folder / "repository")):
        run(python, "-m", "pip", "install", "--quiet", source, cwd=folder)
        advice = json.loads(run(winnow, "assist", "crane BYBGB", "--json", cwd="/"))
        assert len(advice["guess"]) == 5, advice
        asyncio.run(check_run(python, folder))
        check_demo(winnow, folder)
        run(python, "-m", "pip", "uninstall", "--yes", "winnow-bot", cwd=folder)
        print(f"assist, run and demo work from {source}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
