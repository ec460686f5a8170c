"""Who extracts the claims during a build: this process, worker processes, or a Dask cluster.

Only articles and answers go out, and only claims come back. The process that builds reads all the files
and does all the storing, in the order of its input, so the store is the same whoever did the work.
"""

from importlib.util import find_spec

from kg.build.answers import Answers
from kg.build.executors.asking import AskingExecutor
from kg.build.executors.base import Executor, Job
from kg.build.executors.local import LocalExecutor
from kg.errors import ParleyError
from kg.extract import Extractor

__all__ = ["Executor", "Job", "executor_for"]


def executor_for(
    extractor: Extractor, answers: Answers | None, workers: int | None = 1, cluster: str | None = None
) -> Executor:
    """A cluster has its own workers, so `workers` does not apply to it."""
    executor = _extracting(extractor, workers, cluster)
    return AskingExecutor(executor, answers) if answers else executor


def _extracting(extractor: Extractor, workers: int | None, cluster: str | None) -> Executor:
    if workers is not None and workers < 1:
        raise ParleyError(f"the number of workers must be 1 or more, not {workers}")
    if cluster is None:
        return LocalExecutor(extractor, workers)
    if not find_spec("distributed"):
        raise ParleyError("a cluster needs Dask: install Parley with its extra, as in `pip install '.[cluster]'`")
    from kg.build.executors.cluster import ClusterExecutor  # Dask is an extra, and slow to import.

    return ClusterExecutor(extractor, cluster)
