"""Opens a pool for independent jobs: this process, local processes, or a Dask cluster."""

from othello.jobs.cluster import ClusterWorkers
from othello.jobs.pool import InlineWorkers, LocalWorkers, Workers, usable_cores


def open_workers(jobs: int | None = None, scheduler: str | None = None) -> Workers:
    """`jobs` processes (one for each core by default), or the Dask cluster at `scheduler`."""
    if scheduler is not None:
        return ClusterWorkers(scheduler)
    jobs = jobs or usable_cores()
    return InlineWorkers() if jobs == 1 else LocalWorkers(jobs)
