"""Time and peak memory of one whole `gcwsim` process. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
from time import perf_counter
from typing import Any, NamedTuple

BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024
"""Of `ru_maxrss`."""


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    printed: dict[str, Any]


def measure(*arguments: object, **environment: str) -> Measured:
    command = [sys.executable, "-m", "gcwsim", *map(str, arguments), "--json"]
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = perf_counter() - start
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss * BYTES_A_UNIT / 1e6
    return Measured(seconds, usage.ru_utime + usage.ru_stime, megabytes, json.loads(printed))
