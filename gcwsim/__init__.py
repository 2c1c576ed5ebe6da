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
    from gcwsim.analysis.luck import luck
    from gcwsim.analysis.table_use import table_use
    from gcwsim.analysis.trajectories import trajectories
    from gcwsim.analysis.win_chance import win_chance
    from gcwsim.experiments.bench.play import bench
    from gcwsim.experiments.compare.play import compare
    from gcwsim.experiments.doctrine.play import doctrine
    from gcwsim.experiments.exploit.play import exploit
    from gcwsim.experiments.leverage.play import leverage
    from gcwsim.experiments.restrict.play import restrict
    from gcwsim.experiments.robust.play import robust
    from gcwsim.experiments.sensitivity.play import sensitivity
    from gcwsim.experiments.sweep.play import sweep
    from gcwsim.experiments.tournament.play import tournament
    from gcwsim.experiments.train.play import train
    from gcwsim.experiments.tune.play import tune
    from gcwsim.games import load
    from gcwsim.players.python import python_policy
    from gcwsim.report.gate.check import check
    from gcwsim.report.gate.tune import tune_to_gate
    from gcwsim.report.make import make_report
    from gcwsim.rules.ruleset import Rules
    from gcwsim.runs.replay import replay
    from gcwsim.runs.run import Run
    from gcwsim.runs.simulate import simulate
    from gcwsim.runs.store.read import read_run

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
    "luck",
    "make_report",
    "outcomes",
    "python_policy",
    "read_run",
    "replay",
    "restrict",
    "robust",
    "sensitivity",
    "simulate",
    "sweep",
    "table_use",
    "tournament",
    "train",
    "trajectories",
    "tune",
    "tune_to_gate",
    "win_chance",
]

# Each name is imported when first used, so that the command line starts quickly.
_HOMES = {
    "Rules": "rules.ruleset",
    "Run": "runs.run",
    "bench": "experiments.bench.play",
    "check": "report.gate.check",
    "compare": "experiments.compare.play",
    "control_map": "analysis.control",
    "doctrine": "experiments.doctrine.play",
    "exact_odds": "analysis.exact",
    "exploit": "experiments.exploit.play",
    "game_feel": "analysis.feel",
    "leverage": "experiments.leverage.play",
    "load": "games",
    "luck": "analysis.luck",
    "make_report": "report.make",
    "outcomes": "analysis.endings",
    "python_policy": "players.python",
    "read_run": "runs.store.read",
    "replay": "runs.replay",
    "restrict": "experiments.restrict.play",
    "robust": "experiments.robust.play",
    "sensitivity": "experiments.sensitivity.play",
    "simulate": "runs.simulate",
    "sweep": "experiments.sweep.play",
    "table_use": "analysis.table_use",
    "tournament": "experiments.tournament.play",
    "train": "experiments.train.play",
    "trajectories": "analysis.trajectories",
    "tune": "experiments.tune.play",
    "tune_to_gate": "report.gate.tune",
    "win_chance": "analysis.win_chance",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gcwsim' has no attribute '{name}'")
    return getattr(import_module(f"gcwsim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
