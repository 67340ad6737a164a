"""The flags of the commands that share their work out."""

import argparse
import sys

from othello.cli.options import add_number
from othello.jobs.opening import open_workers
from othello.jobs.pool import Workers

MOST_JOBS = 1024


def add_jobs(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("workers")
    add_number(group, "--jobs", "worker processes (default: one for each core)", 1, MOST_JOBS)
    group.add_argument(
        "--scheduler", metavar="ADDRESS", help="use this Dask cluster instead of local processes"
    )


def workers_from(args: argparse.Namespace) -> Workers:
    workers = open_workers(args.jobs, args.scheduler)
    if workers.size == 0:
        print(f"Waiting for a worker to join the cluster at {args.scheduler}", file=sys.stderr)
    return workers
