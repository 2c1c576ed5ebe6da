"""How long a whole `gcwsim run` takes with warm caches, and how much of that is playing."""

import argparse
import tempfile
from statistics import median

from measure import measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rules", nargs="*", default=["greece", "algeria"])
parser.add_argument("--games", type=int, default=10_000)
parser.add_argument("--repeats", type=int, default=5)
options = parser.parse_args()

# pip writes bytecode as it installs, but uv and many containers do not. Without it, Python
# spends seconds compiling numba's sources in every process, so these runs keep their own.
with tempfile.TemporaryDirectory() as folder:
    bytecode = {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    for rules in options.rules:
        measure("run", rules, "--games", 1, **bytecode)
        command = "run", rules, "--games", options.games
        runs = [measure(*command, **bytecode) for _ in range(options.repeats)]
        whole = median(run.seconds for run in runs)
        playing = median(run.printed["seconds"] for run in runs)
        print(
            f"{rules}: {options.games:,} games in {whole:.2f} s, of which {playing:.2f} s playing; "
            f"{median(run.cpu_seconds for run in runs):.2f} s of CPU (medians of {len(runs)})"
        )
