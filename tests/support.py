"""Helpers that run Parley as its users do."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SEEDS = ROOT / "seeds"
SHARED = Path(os.environ.get("KG_EVALUATION_DATA", ROOT.parent / "shared"))
KG = [sys.executable, "-m", "kg"]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference and evaluation articles are not here")

SWAP = {
    "id": "swap",
    "title": "Colombia and ELN swap captives",
    "date": "2024-03-14",
    "publisher": "Andes Wire",
    "url": "https://wire.example/swap",
    "text": "Colombia freed 30 ELN prisoners on Tuesday in a prisoner exchange brokered by Cuba. "
    "In return, the ELN released 12 Colombian soldiers.\n\n"
    '"All twelve are in good health," Colombian Defence Ministry spokeswoman Marta Quiroga told Reuters.\n\n'
    "The ELN is still holding 9 hostages. Peru objected to the release of the prisoners.",
}
TALKS = {
    "id": "desk/talks 1",
    "date": "2024-01-10",
    "text": "Peace talks between Colombia and the ELN will resume in Havana next month, "
    "Colombian President Elena Barrios said.\n\n"
    "Tomas Arriaga, the head of the ELN delegation, demanded that Colombia release 45 prisoners. "
    "The two sides signed a ceasefire in June 2023.",
}


def write_jsonl(path, *articles):
    path.write_text("".join(json.dumps(article) + "\n" for article in articles), "utf-8")
    return path


def kg(*arguments, cwd=None, env=None, input=None):
    """Runs the command in a process of its own. Whatever happens, the user must not see a traceback."""
    done = subprocess.run(
        [*KG, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | (env or {}),
        input=input,
        timeout=240,
    )
    assert "Traceback" not in done.stderr
    assert "a fault in Parley" not in done.stderr
    return done


@contextmanager
def serving(*arguments):
    """Runs `kg serve` on a free loopback port, and gives its address."""
    command = [*KG, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = process.stderr.readline()
                assert line, f"the server ended: {said}"
                said += line
            yield address[0]
        finally:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
