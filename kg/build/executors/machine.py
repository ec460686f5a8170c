"""How many workers this machine has room for."""

import math
import os
from contextlib import suppress
from pathlib import Path

import psutil

_BYTES_A_WORKER = 800_000_000
# Beyond this many, storing and linking in the one process that builds take longer than extraction.
_MOST = 8
# A container sees all the cores and memory of its host, but may use only what its control group allows.
_CONTROL_GROUP = Path("/sys/fs/cgroup")


def affordable_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    memory = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # "max" is no limit.
        quota, period = map(int, (_CONTROL_GROUP / "cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    with suppress(OSError, ValueError):
        memory = min(memory, int((_CONTROL_GROUP / "memory.max").read_text()) - _BYTES_A_WORKER)
    return max(1, min(cores, memory // _BYTES_A_WORKER, _MOST))
