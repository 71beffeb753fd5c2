"""Makes one of the daemon's processes look stuck in the kernel."""
import contextlib
import ctypes
import os
import signal

PTRACE_SEIZE, WAIT_ALL = 0x4206, 0x40000000


@contextlib.contextmanager
def unkillable(pid):
    """Until the block ends, the process's parent is not told of its end: a tracer hears first, and keeps quiet."""
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.ptrace(PTRACE_SEIZE, pid, None, None) != 0:
        raise OSError(ctypes.get_errno(), "ptrace")
    try:
        yield
    finally:
        os.kill(pid, signal.SIGKILL)
        while os.WIFSTOPPED(os.waitpid(pid, WAIT_ALL)[1]):
            continue
