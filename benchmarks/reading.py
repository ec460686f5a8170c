"""Times `kg build` beside the bare spaCy pipeline, and prints the reading table of docs/performance.md.

Every time is that of a whole process, from its start to its end. Run it on an idle machine with two cores or more.
"""

import argparse
import gzip
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from labelled import DATA, labelled

from kg.extract.nlp.pipeline import pipeline_folder
from kg.extract.relevance import is_relevant

KG = (sys.executable, "-m", "kg")
# At the default of 256 whole articles a batch, spaCy is slower and takes gigabytes, which would flatter Parley.
BARE = """
import json, sys, time, spacy
nlp = spacy.load(sys.argv[1])
start = time.perf_counter()
for doc in nlp.pipe((json.loads(line)["text"] for line in open(sys.argv[2], "rb")), batch_size=4):
    pass
print(time.perf_counter() - start)
"""
# The bare pipeline would need most of ten minutes for all of `general`.
BARE_GENERAL_ARTICLES = 300
EVENTS = ("releases", "exchanges", "agreements", "talks")


class Run(NamedTuple):
    seconds: float
    output: bytes
    summary: str


def run(name: str, *command: object) -> Run:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run([str(part) for part in command], capture_output=True)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"{name} failed:\n{done.stderr.decode()}")
    summary = done.stderr.decode().strip().rpartition("\n")[2]
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{name}: {seconds:.1f} s, {cpu:.1f} s of CPU. {summary}", file=sys.stderr)
    return Run(seconds, done.stdout, summary)


def spread(lines: Sequence[bytes], count: int) -> list[bytes]:
    count = max(1, min(count, len(lines)))
    return [lines[n * len(lines) // count] for n in range(count)]


def corpus(name: str, share: float) -> list[bytes]:
    lines = gzip.decompress((DATA / f"corpus/{name}.jsonl.gz").read_bytes()).splitlines(keepends=True)
    return spread(lines, round(len(lines) * share))


def written(path: Path, lines: Sequence[bytes]) -> Path:
    path.write_bytes(b"".join(lines))
    return path


def words(lines: Sequence[bytes]) -> int:
    return sum(len(json.loads(line)["text"].split()) for line in lines)


def row(what: str, seconds: float, beside: str, other: float, remark: str = "") -> None:
    print(f"| {what} | {seconds:.1f} | {beside} | {other:.1f} | {other / seconds:.2f}{remark} |", flush=True)


def bare_pipeline(path: Path) -> Run:
    return run("bare pipeline", sys.executable, "-c", BARE, pipeline_folder(None), path)


def warm_up(folder: Path) -> None:
    """Has Python compile all modules once, as it would have in any installation that is in use."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    path = written(folder / "few.jsonl", corpus("topical", 0.02))
    run("warming up", *KG, "build", path, "--store", folder / "few", "--workers", 2)


def ceiling(folder: Path) -> None:
    """Two cores that share their caches, or are two threads of one core, do less than twice the work of one."""
    path = written(folder / "ceiling.jsonl", corpus("topical", 0.1))
    command = [sys.executable, "-c", BARE, str(pipeline_folder(None)), str(path)]
    alone = float(subprocess.check_output(command))
    with ThreadPoolExecutor() as pool:
        together = sum(alone / float(seconds) for seconds in pool.map(subprocess.check_output, [command, command]))
    print(f"Two bare pipelines at once read {together:.2f} times as fast as one on this machine.")


def topical(folder: Path, share: float) -> None:
    lines = corpus("topical", share)
    path, one, two = written(folder / "topical.jsonl", lines), folder / "one", folder / "two"
    bare = bare_pipeline(path)
    first = run("one process", *KG, "build", path, "--store", one, "--workers", 1)
    what = f"`kg build --workers 1`, {len(lines):,} topical articles of {words(lines):,} words"
    row(what, first.seconds, "bare `nlp.pipe`", bare.seconds)
    both = run("two workers", *KG, "build", path, "--store", two, "--workers", 2)
    if len({run("export", *KG, "export", "--store", store).output for store in (one, two)}) > 1:
        sys.exit("two workers built another graph than one")
    row("`--workers 2`", both.seconds, "`--workers 1`", first.seconds, ", the same graph")
    again = run("again", *KG, "build", path, "--store", one)
    row("the same input again", again.seconds, "the first build", first.seconds)


def general(folder: Path, share: float, whole: bool) -> None:
    lines = corpus("general", share)
    some = lines if whole else spread(lines, round(BARE_GENERAL_ARTICLES * share))
    bare = bare_pipeline(written(folder / "some.jsonl", some))
    # Starting up is counted once, and only the time in `nlp.pipe` is scaled to all the words.
    seconds = bare.seconds + float(bare.output) * (words(lines) / words(some) - 1)
    path = written(folder / "general.jsonl", lines)
    build = run("only relevant", *KG, "build", path, "--store", folder / "general", "--workers", 1, "--only-relevant")
    what = f"`--only-relevant --workers 1`, {len(lines):,} general articles of {words(lines):,} words"
    row(what, build.seconds, "bare `nlp.pipe`" + ("" if whole else f", scaled from {len(some)} articles"), seconds)
    print(f"\nOf the general articles: {build.summary}.")


def kept(name: str) -> None:
    wanted = [article for article, labels in labelled(name) if any(labels.get(kind) for kind in EVENTS)]
    print(f"Of the {len(wanted)} `{name}` articles with an event, {sum(map(is_relevant, wanted))} are kept.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="the part of each corpus to use, such as 0.1")
    parser.add_argument("--whole", action="store_true", help="run the bare pipeline on all of `general`")
    arguments = parser.parse_args()
    if not (DATA / "corpus").is_dir():
        sys.exit("Nothing was measured: the corpora are not here (see KG_EVALUATION_DATA).")
    print("| what | seconds | beside | seconds | times faster |\n|---|---|---|---|---|", flush=True)
    with TemporaryDirectory() as folder:
        warm_up(Path(folder))
        topical(Path(folder), arguments.share)
        general(Path(folder), arguments.share, arguments.whole)
        ceiling(Path(folder))
    for name in ("train", "topical"):
        kept(name)


if __name__ == "__main__":
    main()
