"""The command line: parse, call, print. Heavy libraries load only inside the commands."""

import atexit
import gc
import os
import sys
import traceback
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from gcwsim.cli import changes, play, players, publish, rules, tables, trust, tune, workbench
from gcwsim.cli.options import with_plugins
from gcwsim.cli.output import Exit
from gcwsim.cli.streams import guarded_streams
from gcwsim.cli.watch import watchable
from gcwsim.errors import InputError
from gcwsim.garbage import seldom_collected
from gcwsim.inputs import recording
from gcwsim.version import __version__

PANELS: dict[str, list[Callable[..., None]]] = {
    "Design": [workbench.serve, workbench.history, workbench.handout, workbench.playtests],
    "Publish": [publish.report, publish.check],
    "Tables, rules and policies": [
        tables.tables,
        rules.rules,
        rules.new,
        rules.verify,
        players.policies,
        players.train,
    ],
    "Play": [play.run, play.replay, play.bench],
    "What does my change do?": [
        changes.compare,
        changes.doctrine,
        changes.leverage,
        changes.sweep,
        tune.tune,
    ],
    "Can I trust it?": [trust.tournament, trust.exploit, trust.restrict, trust.sensitivity],
}
WATCHABLE = (tables.tables, changes.compare, publish.report)


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        """A flag takes no value, so its help must not offer `<bool>`."""
        parameters = super().get_params(ctx)
        for parameter in parameters:
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""
        return parameters

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed = list(args)
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            # typer's usage errors have no public class in common across its versions.
            if self.name == publish.check.__name__ and hasattr(error, "format_message"):
                publish.withdraw_verdict(typed, error.format_message())
            raise


app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in PANELS.items():
    for command in commands:
        register = app.command(cls=_Command, rich_help_panel=panel)
        plugged = with_plugins(command)
        register(watchable(plugged) if command in WATCHABLE else plugged)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"gcwsim {__version__}")
        raise typer.Exit


@app.callback()
def _gcwsim(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Balance analysis for the wargames Greek Civil War and Algeria, and for your own game."""


def main(arguments: list[str] | None = None) -> None:
    """Run one command and exit. Only an internal error shows a traceback."""
    atexit.register(gc.freeze)  # or Python would scan every object once more as it exits
    with seldom_collected(), guarded_streams(), recording():
        _run(arguments)


def _run(arguments: list[str] | None) -> None:
    try:
        app(arguments, prog_name="gcwsim")
    except SystemExit as leaving:
        if leaving.code == Exit.INTERRUPTED:  # typer's answer to Ctrl-C
            _interrupted()
        raise
    except InputError as error:
        _fail(Exit.BAD_INPUT, f"error: {error}")
    except KeyboardInterrupt:
        _interrupted()
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        lines = [f"error: {where}{error.strerror or error}", *getattr(error, "__notes__", ())]
        _fail(Exit.BAD_INPUT, "\n".join(lines))
    except Exception:
        traceback.print_exc()
        _fail(Exit.INTERNAL_ERROR, "internal error: please report it, with the lines above")


def _interrupted() -> None:
    print("gcwsim: interrupted", file=sys.stderr, flush=True)
    threads = sys.modules.get("gcwsim.runs.threads")
    if threads and threads.is_compiling():
        # An orderly exit would take LLVM apart under the thread that is still using it.
        os._exit(Exit.INTERRUPTED)
    sys.exit(Exit.INTERRUPTED)


def _fail(code: Exit, message: str) -> None:
    print(f"gcwsim: {message}", file=sys.stderr)
    sys.exit(code)
