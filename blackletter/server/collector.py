"""When a serving process looks for cyclic garbage."""

import gc
import threading
import time

SWEEP_SECONDS = 600
_NEVER = 2**30


def sweep_seldom() -> None:
    """What is kept in memory is large and has no cycles, and every table waits while it is searched.
    So new objects are searched once, while they are few, and the rest only by the clock."""
    gc.freeze()
    gc.set_threshold(700, _NEVER, _NEVER)
    threading.Thread(target=_sweep, name="collector", daemon=True).start()


def _sweep() -> None:
    while True:
        time.sleep(SWEEP_SECONDS)
        gc.collect()
