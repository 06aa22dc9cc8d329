"""An earlier commit, to run beside today's code. A ratio holds on any machine; a time does not."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.loopback import ROOT

COMMIT = "c065ec9"


@contextmanager
def exported(commit=COMMIT):
    """A temporary folder with that commit's files, in which nothing has been compiled."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"This needs a full clone, with commit {commit}. {archive.stderr.decode()}")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def using(tree):
    """The environment variables with which Python imports Winnow from that folder."""
    return {"PYTHONPATH": str(tree)}


def python(tree, *arguments):
    """Run Python on that folder's code, and return what it printed."""
    command, env = [sys.executable, *arguments], os.environ | using(tree)
    return subprocess.run(command, cwd=tree, env=env, check=True, stdout=subprocess.PIPE).stdout
