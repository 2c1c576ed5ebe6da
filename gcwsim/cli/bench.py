"""The command that measures speed."""

from typing import Annotated

from typer import Argument, Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import show
from gcwsim.errors import InputError


@opt.playing
def bench(
    play: opt.Play,
    rules: Annotated[
        list[str] | None,
        Argument(metavar="[RULES]...", help="The rules to time.", show_default="every game"),
    ] = None,
    games: opt.Games = 10_000,
    workers: Annotated[
        int | None, opt.count("The most threads to try.", show_default="all cores")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Also time the Dask cluster at this address.")
    ] = None,
    repeats: Annotated[int, opt.count("Each time is the median of this many.")] = 3,
) -> None:
    """Measure games and turns a second on this machine."""
    from gcwsim.experiments.bench.play import bench

    if play.sets and not rules:
        raise InputError("--set needs the rules that it changes: name them after `bench`")
    loaded = [opt.load_rules(source, play.sets) for source in rules] if rules else None
    result = bench(
        loaded,
        games,
        repeats=repeats,
        **play.arguments("bench"),
    )
    show(result, play.as_json, play.out)
