"""Waiting for a condition."""
from sim import clock


def eventually(check, timeout=20, pause=None):
    """Calls `check` until it returns something true without failing an assertion or a look-up, and returns that.

    The times are the test clock's. Where that leaps, a wait costs only its checks. So with no `pause` given, it
    checks less often once it has waited for 10 s.
    """
    started = clock.now()
    deadline = started + timeout
    while True:
        is_last = clock.now() >= deadline
        try:
            result = check()
            if result:
                return result
            assert not is_last, f"still {result!r} after {timeout} s"
        except (AssertionError, LookupError):
            if is_last:
                raise
        waited = clock.now() - started
        if pause is None and clock.is_in_lockstep() and waited > 10:
            clock.sleep(max(0, min(waited / 8, timeout - waited)))
        else:
            clock.pause(pause or 0.1)


def has(row, **expected):
    """Asserts that a row has these cells. None stands for an absent cell."""
    found = {name: row.get(name) for name in expected}
    assert found == expected, {name: f"{found[name]!r}, not {expected[name]!r}"
                               for name in expected if found[name] != expected[name]}
    return True
