"""A process and all that it starts, ended as one: a POSIX process group, or a Windows job."""

import os
import signal
import sys
from contextlib import suppress

_FIRST_WINDOWS_FAULT = 0xC0000000  # a process that crashes there exits with the fault's code


def how_it_ended(status: int) -> str:
    """A process's exit status in words."""
    if status >= _FIRST_WINDOWS_FAULT:
        return f"died of error 0x{status:X}"
    return f"exited with status {status}" if status >= 0 else f"died of signal {-status}"


if sys.platform != "win32":

    class ProcessGroup:
        """The group that a process leads, once it has started a session of its own."""

        def __init__(self, pid: int) -> None:
            self._pid = pid

        def kill(self) -> None:
            with suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL)

else:
    import ctypes
    from ctypes import c_size_t, c_uint32, c_uint64, c_void_p

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p
    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """Windows's JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", c_uint64 * 2),
            ("flags", c_uint32),
            ("other_basic_limits", c_size_t * 5),
            ("io_counters", c_uint64 * 6),
            ("memory", c_size_t * 4),
        )

    class ProcessGroup:
        """A job that holds a process, and those that it starts from now on.

        Windows kills them all when our handle closes, so they die even if we are killed.
        """

        def __init__(self, pid: int) -> None:
            self._job = c_void_p(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            process = c_void_p(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            job, self._job = self._job, c_void_p()
            if job:
                _kernel.CloseHandle(job)
