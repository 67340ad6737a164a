"""How much memory this process has needed."""

import re
import sys
from pathlib import Path


def peak_megabytes() -> float | None:
    """The most that was ever resident; `None` on Windows, whose Python does not say."""
    if sys.platform == "win32":
        return None
    if sys.platform == "linux":  # there `getrusage` would count the parent's peak too
        status = Path("/proc/self/status").read_text(encoding="ascii", errors="replace")
        peak = re.search(r"VmHWM:\s*(\d+)", status)
        return int(peak[1]) / 1024 if peak else None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
