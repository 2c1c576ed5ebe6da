"""How long a designer waits in the workbench, from an edit to each thing that the page shows.

    python benchmarks/workbench.py

It asks a real server as the page does, with nothing remembered from earlier runs. Each figure is
the median of the edits, with the slowest beside it.
"""

import json
import os
import re
import subprocess
import sys
import time
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, build_opener

EDITS = {
    "greece": {"costs.brigade": "3", "tables.kinetic.2-1.3": "VE*", "start.dse": "41"},
    "algeria-2000": {"costs.police": "3", "tables.combat.1.4": "1", "costs.cadre": "2"},
    "algeria-2015": {"costs.police": "2", "tables.combat.1.4": "1", "costs.cadre": "2"},
}
SIGNS = {
    "exact odds": "",
    "first interval": 'class="bar"',
    "first with experts": "<b>experts</b>",
    "all done": 'data-done="true"',
}


def waits(address: str, key: str, text: str) -> dict[str, float]:
    root, _, token = address.partition("?")

    def ask(path: str, body: Any = None, since: Any = "") -> Any:
        data = None if body is None else json.dumps(body).encode()
        with build_opener(ProxyHandler({})).open(
            f"{root}{path}?{token}&since={since}", data
        ) as reply:
            return json.load(reply)

    state = ask("restore", {"trial": 0})
    while SIGNS["all done"] not in state["parts"]["findings"]:
        state = ask("state", since=state["version"])
    began, found = time.perf_counter(), dict[str, float]()
    state = ask("edit", {"key": key, "text": text})
    while True:
        for name in (name for name, sign in SIGNS.items() if sign in state["parts"]["findings"]):
            found.setdefault(name, time.perf_counter() - began)
        if "all done" in found:
            return found
        state = ask("state", since=state["version"])


def main() -> None:
    clean = os.environ | {"GCWSIM_HISTORY": "off", "GCWSIM_GAME_CACHE_MB": "0"}
    for rules, edits in EDITS.items():
        command = [sys.executable, "-m", "gcwsim", "serve", rules]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=clean) as server:
            try:
                address = re.findall(r"http\S+", server.stdout.readline())[0]
                found = [waits(address, *edit) for edit in edits.items()]
            finally:
                server.terminate()
        times = {name: [each[name] for each in found] for name in SIGNS}
        print(rules, *(f"{n} {median(t):.2f} s ({max(t):.2f})" for n, t in times.items()), sep="; ")


if __name__ == "__main__":
    main()
