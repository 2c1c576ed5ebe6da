"""How long each game's first compilation takes: a run with an empty cache, less a second run."""

import argparse
import tempfile

from measure import measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rules", nargs="*", default=["greece", "algeria"])

for rules in parser.parse_args().rules:
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (measure("run", rules, "--games", 1, GCWSIM_CACHE_DIR=cache) for _ in range(2))
    print(
        f"{rules}: compiles in {cold.seconds - warm.seconds:.1f} s "
        f"({cold.cpu_seconds - warm.cpu_seconds:.1f} s of CPU), using {cold.megabytes:.0f} MB"
    )
