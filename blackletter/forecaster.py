"""A forecast in a process of its own: a second of Python in the server's would hold up every table."""

import pickle
import subprocess
import sys
import time
from typing import Any

from blackletter.rules.forecast import Forecast, Setup, forecast

FIGHTS = 400
SECONDS = 1.6


def forecast_apart(setup: Setup[Any]) -> Forecast:
    """It plays fewer than FIGHTS if they would take longer than SECONDS, start-up included."""
    request = pickle.dumps((setup, time.time() + SECONDS))
    command = [sys.executable, "-P", "-m", __name__]
    result: Forecast = pickle.loads(subprocess.check_output(command, input=request, timeout=60))
    return result


if __name__ == "__main__":
    asked, deadline = pickle.load(sys.stdin.buffer)
    pickle.dump(forecast(asked, lambda fights: fights >= FIGHTS or time.time() > deadline), sys.stdout.buffer)
