"""Peak memory and time of `gcwsim run`, and how both grow with ten times the games."""

import argparse
import tempfile

from measure import measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rules", nargs="?", default="greece")
parser.add_argument("--games", type=int, default=100_000, help="in the smaller run")
parser.add_argument("--stored", action="store_true", help="run with --out")
options = parser.parse_args()

measure("run", options.rules, "--games", 1)  # so that neither run has to compile
runs = []
for games in (options.games, 10 * options.games):
    with tempfile.TemporaryDirectory() as folder:
        out = ["--out", folder] if options.stored else []
        runs.append(measure("run", options.rules, "--games", games, *out))
    print(f"{games:,} games: {runs[-1].megabytes:.0f} MB, {runs[-1].seconds:.1f} s", flush=True)
small, large = runs
print(
    f"ten times the games: {large.megabytes / small.megabytes:.2f} x the memory, "
    f"{large.seconds / small.seconds:.1f} x the time"
)
