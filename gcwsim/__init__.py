"""Monte Carlo balance analysis for the wargames Greek Civil War and Algeria.

>>> import gcwsim
>>> rules = gcwsim.load("greece", {"costs.brigade": 3})
>>> run = gcwsim.simulate(rules, games=1000)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gcwsim.errors import InputError
from gcwsim.version import __version__

if TYPE_CHECKING:
    from gcwsim.analysis.control import control_map
    from gcwsim.analysis.endings import outcomes
    from gcwsim.analysis.exact import exact_odds
    from gcwsim.analysis.feel import game_feel
    from gcwsim.analysis.table_use import table_use
    from gcwsim.analysis.trajectories import trajectories
    from gcwsim.experiments.bench import bench
    from gcwsim.experiments.compare import compare
    from gcwsim.experiments.doctrine import doctrine
    from gcwsim.experiments.exploit import exploit
    from gcwsim.experiments.leverage import leverage
    from gcwsim.experiments.restricted import restrict
    from gcwsim.experiments.robust import robust
    from gcwsim.experiments.sensitivity import sensitivity
    from gcwsim.experiments.sweep import sweep
    from gcwsim.experiments.tournament import tournament
    from gcwsim.experiments.tune import tune
    from gcwsim.games import load
    from gcwsim.report.gate.check import check
    from gcwsim.report.make import make_report
    from gcwsim.rules.ruleset import Rules
    from gcwsim.runs.replay import replay
    from gcwsim.runs.run import Run
    from gcwsim.runs.simulate import simulate
    from gcwsim.runs.stored import read_run

__all__ = [
    "InputError",
    "Rules",
    "Run",
    "__version__",
    "bench",
    "check",
    "compare",
    "control_map",
    "doctrine",
    "exact_odds",
    "exploit",
    "game_feel",
    "leverage",
    "load",
    "make_report",
    "outcomes",
    "read_run",
    "replay",
    "restrict",
    "robust",
    "sensitivity",
    "simulate",
    "sweep",
    "table_use",
    "tournament",
    "trajectories",
    "tune",
]

# Each name is imported when first used, so that the command line starts quickly.
_HOMES = {
    "Rules": "rules.ruleset",
    "Run": "runs.run",
    "bench": "experiments.bench",
    "check": "report.gate.check",
    "compare": "experiments.compare",
    "control_map": "analysis.control",
    "doctrine": "experiments.doctrine",
    "exact_odds": "analysis.exact",
    "exploit": "experiments.exploit",
    "game_feel": "analysis.feel",
    "leverage": "experiments.leverage",
    "load": "games",
    "make_report": "report.make",
    "outcomes": "analysis.endings",
    "read_run": "runs.stored",
    "replay": "runs.replay",
    "restrict": "experiments.restricted",
    "robust": "experiments.robust",
    "sensitivity": "experiments.sensitivity",
    "simulate": "runs.simulate",
    "sweep": "experiments.sweep",
    "table_use": "analysis.table_use",
    "tournament": "experiments.tournament",
    "trajectories": "analysis.trajectories",
    "tune": "experiments.tune",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gcwsim' has no attribute '{name}'")
    return getattr(import_module(f"gcwsim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
