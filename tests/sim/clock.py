"""The time of a test, which does not depend on how fast the machine is.

Inside `lockstep()`, time stands still while any thread of this process, or of a descendant, runs or waits for a core
or a disk. So work takes no time. When all of them sleep, time moves on: at once to the next timer if the test is in
`sleep()` or `pause()`, and no faster than the machine's clock if it waits for something else, such as a command's end.
clock_shim.c puts programs on this clock.

Outside `lockstep()`, these functions use the machine's clock.
"""
import contextlib
import ctypes
import heapq
import itertools
import mmap
import os
import re
import signal
import tempfile
import threading
import time
from pathlib import Path
from unittest import mock

SECOND_NS = 10**9
UPTIME_S = 10 * 86400  # at the start of a test
IDLE_STEP_NS = 10**7
LONGEST_STANDSTILL_S = 1200  # of the machine's time

_libc = ctypes.CDLL(None)
_keeper = None


class Standstill(Exception):
    """Something never stops working. Not an AssertionError, so that no wait retries it away."""


def now():
    """In seconds. It is also the boot clock, unless $FAKE_LATER moves that."""
    return _keeper.shared.now_ns / SECOND_NS if _keeper else time.clock_gettime(time.CLOCK_BOOTTIME)


def wall():
    """The wall clock, as the programs see it."""
    return now() + _keeper.shared.wall_offset_ns / SECOND_NS if _keeper else time.time()


def move_boot(seconds):
    """In lockstep, the programs that start from now on find the boot clock this far ahead of now()."""
    if _keeper:
        os.environ["FAKE_LATER"] = str(seconds)


def move_wall(seconds):
    """Only in lockstep."""
    _keeper.shared.wall_offset_ns += seconds * SECOND_NS


def is_in_lockstep():
    return _keeper is not None


def sleep(seconds):
    """In lockstep, all the work that falls due by the end has been done when this returns."""
    if _keeper:
        _keeper.sleep(seconds, is_exact=True)
    else:
        time.sleep(seconds)


def pause(seconds):
    """For a loop that waits for a change. In lockstep it lasts until a timer ends, since nothing changes before."""
    if _keeper:
        _keeper.sleep(seconds, is_exact=False)
    else:
        time.sleep(seconds)


def call_later(seconds, function, *arguments):
    """The function runs in another thread, and must not wait for the clock."""
    if _keeper:
        _keeper.call_later(seconds, lambda: function(*arguments))
    else:
        timer = threading.Timer(seconds, function, arguments)
        timer.daemon = True
        timer.start()


def wait(event, seconds):
    """As event.wait(seconds), for a simulator's thread. In lockstep it notices the event within 0.1 s."""
    if not _keeper:
        return event.wait(seconds)
    is_due = threading.Event()
    call_later(seconds, is_due.set)
    while not event.is_set() and not is_due.wait(0.1):
        continue
    return event.is_set()


def environment():
    """What puts a program on this clock. It is part of os.environ."""
    return {name: os.environ[name] for name in ("LD_PRELOAD", "FAKE_CLOCK", "FAKE_LATER")} if _keeper else {}


@contextlib.contextmanager
def lockstep(shim):
    """`shim` is the library that was built from clock_shim.c."""
    global _keeper
    with tempfile.NamedTemporaryFile(prefix="fab-clock", dir="/dev/shm") as file, _adopting_orphans(), \
            mock.patch.dict(os.environ, LD_PRELOAD=str(shim), FAKE_CLOCK=file.name, FAKE_LATER="0"):
        file.truncate(ctypes.sizeof(_Shared))
        _keeper = _Keeper(_Shared.from_buffer(mmap.mmap(file.fileno(), 0)))
        try:
            yield
        finally:
            _keeper.stop()
            _keeper = None


@contextlib.contextmanager
def _adopting_orphans():
    """So that a process stays a descendant when its parent ends. Those that have ended are reaped afterwards."""
    set_child_subreaper = 36
    _libc.prctl(set_child_subreaper, ctypes.c_ulong(1))
    try:
        yield
    finally:
        _libc.prctl(set_child_subreaper, ctypes.c_ulong(0))
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                continue


class _Timer(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int64) for name in ("thread", "due_ns", "signal")]


class _Shared(ctypes.Structure):
    """As in clock_shim.c."""
    _fields_ = [("now_ns", ctypes.c_int64), ("wall_offset_ns", ctypes.c_int64), ("timers", _Timer * 128)]


def _read(path):
    fd = os.open(path, os.O_RDONLY)
    try:
        return os.read(fd, 16384)
    finally:
        os.close(fd)


class _Threads:
    """Those of this process and its descendants, but for the one that looks at them."""

    def __init__(self):
        self.process_of = {}  # by thread
        self.busy = None  # the folder in /proc of the last one that was seen to work

    def are_asleep(self):
        """One may wake another between two reads. None has, if none has been switched to between two passes."""
        try:
            if self.busy and self._switches(self.busy) is None:
                return False
            self.busy = None
            first = self._list_sleepers()
            return first is not None and first == self._list_sleepers()
        except (FileNotFoundError, ProcessLookupError):
            self.busy = None
            return False

    @staticmethod
    def _switches(folder):
        """None unless it is asleep, stopped or a zombie."""
        status = _read(f"{folder}/status")
        return status[status.index(b"\nvoluntary_ctxt"):] if re.search(rb"\nState:\t[STtZ]", status) else None

    def _list_sleepers(self):
        switches, processes, own = {}, [os.getpid()], threading.get_native_id()
        self.process_of.clear()
        for process in processes:
            for thread in map(int, os.listdir(f"/proc/{process}/task")):
                if thread == own:
                    continue
                folder = f"/proc/{process}/task/{thread}"
                self.process_of[thread], switches[thread] = process, self._switches(folder)
                if switches[thread] is None:
                    self.busy = folder
                    return None
                processes += map(int, _read(f"{folder}/children").split())
        return switches


class _Keeper:
    """A thread that moves the time."""

    def __init__(self, shared):
        self.shared, self.threads = shared, _Threads()
        shared.now_ns = UPTIME_S * SECOND_NS
        shared.wall_offset_ns = time.time_ns() - shared.now_ns
        self.calls, self.serials, self.lock = [], itertools.count(), threading.Lock()
        self.test_wait = None  # when the test's sleep ends, whether exactly then, and the event that ends it
        self.has_news, self.is_stopping = threading.Event(), False
        self.moved_at = time.monotonic()
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def stop(self):
        self.is_stopping = True
        self.has_news.set()
        self.thread.join()

    def _in(self, seconds):
        return self.shared.now_ns + round(seconds * SECOND_NS)

    def call_later(self, seconds, function):
        with self.lock:
            heapq.heappush(self.calls, (self._in(seconds), next(self.serials), function))

    def sleep(self, seconds, is_exact):
        """Only the test's own thread makes time leap."""
        is_over = threading.Event()
        if threading.current_thread() is threading.main_thread():
            self.test_wait = self._in(seconds), is_exact, is_over
            self.has_news.set()
        else:
            self.call_later(seconds, is_over.set)
        started = time.monotonic()
        while not is_over.wait(5):
            if time.monotonic() - max(started, self.moved_at) > LONGEST_STANDSTILL_S or not self.thread.is_alive():
                self.test_wait = None
                with contextlib.suppress(OSError):
                    raise Standstill(Path(f"{self.threads.busy}/stat").read_text())
                raise Standstill("the clock has stopped")

    def _run(self):
        busy_looks = 0
        while not self.is_stopping:
            # The longer work has lasted, the less often it is looked at.
            wait_s = min(0.0003 * (1 + busy_looks), 0.01) if self.test_wait else IDLE_STEP_NS / SECOND_NS
            self.has_news.wait(wait_s)
            self.has_news.clear()
            busy_looks += 1
            if self.threads.are_asleep():
                busy_looks = 0
                self._step()

    def _step(self):
        """The test wakes last, in a step of its own."""
        timers, now_ns = self._set_timers(), self.shared.now_ns
        times = [timer.due_ns for timer in timers if timer.due_ns > now_ns]
        with self.lock:
            times += [max(due_ns, now_ns) for due_ns, _, _ in self.calls[:1]]
        if not self.test_wait:
            times.append(now_ns + IDLE_STEP_NS)
        else:
            due_ns, is_exact, is_over = self.test_wait
            if due_ns <= now_ns and now_ns not in times:
                self.test_wait = None
                is_over.set()
                return
            times.append(max(due_ns, now_ns) + (0 if is_exact else SECOND_NS))
        self.shared.now_ns, self.moved_at = min(times), time.monotonic()
        self._fire(timers)

    def _set_timers(self):
        """The entry of a thread that was killed in its sleep is freed."""
        timers = []
        for timer in self.shared.timers:
            thread = timer.thread
            if thread in self.threads.process_of and timer.due_ns:
                timers.append(timer)
            elif thread and not os.path.exists(f"/proc/{thread}") and timer.thread == thread:
                timer.due_ns = timer.thread = 0
        return timers

    def _fire(self, timers):
        """A wait is signalled in each step until it has ended, since its process may be stopped."""
        now_ns = self.shared.now_ns
        for timer in timers:
            thread, number = timer.thread, timer.signal
            if 0 < timer.due_ns <= now_ns and thread in self.threads.process_of:
                if number == signal.SIGALRM:
                    timer.due_ns = 0
                _libc.tgkill(self.threads.process_of[thread], thread, number)
        while True:
            with self.lock:
                if not self.calls or self.calls[0][0] > now_ns:
                    return
                _, _, function = heapq.heappop(self.calls)
            function()
