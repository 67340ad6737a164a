"""Makes `time.time` tick 64 times a second under Wine, as it does on Windows.

Dask waits for ever for Wine's finer clock to give the same reading twice.
"""

import functools
import time

exact_time = time.time


@functools.wraps(exact_time)
def coarse_time():
    return int(exact_time() * 64) / 64


time.time = coarse_time
