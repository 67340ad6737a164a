"""Background work: the only code that starts, watches, cancels and replaces a worker process.

A job is a picklable callable that takes a `JobContext`. A `Worker` runs one job at a time, and
`process` is its far end. A `RetryingJob` sees a job through when its worker is lost.
`pool` and `cluster` share many jobs out among many workers. `isolated` gives a player from the
user's files a worker of its own, which `user_code` prepares. A student's hand-in gets a `confined`
process instead.
"""

from othello.jobs.process import JobContext as JobContext
from othello.jobs.retrying import JobSlot as JobSlot
from othello.jobs.retrying import RetryingJob as RetryingJob
from othello.jobs.worker import Worker as Worker
from othello.jobs.worker import WorkerPair as WorkerPair
