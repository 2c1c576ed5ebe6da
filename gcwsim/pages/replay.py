"""One game as a page, with its map and its chances of winning."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gcwsim.charts.layout import tile_spots
from gcwsim.kit.protocol import Tabletop
from gcwsim.pages.html import page
from gcwsim.runs.job import Job, players_note
from gcwsim.runs.playing_on.chances import Chances
from gcwsim.runs.playing_on.swings import Swing, story
from gcwsim.stats.figures import capitalized

Position = Mapping[str, Any]


def replay_page(
    job: Job,
    number: int,
    lines: Iterable[str],
    positions: Sequence[Position],
    chances: Chances,
    swings: Sequence[Swing],
) -> str:
    """`lines` are the narrator's, and `positions` those after the set-up and after each turn."""
    game, places = job.game, job.game.places(job.rules)
    index = {place.name: at for at, place in enumerate(places)}
    charted = range(2 if chances.may_be_undecided else 1)
    data = {
        "sides": game.side_names,
        "score": capitalized(game.score_name),
        "topScore": job.top_score,
        "markers": list(game.markers.values()),
        "places": [
            {"name": place.name, "terrain": place.terrain, "abroad": place.is_abroad}
            | {"x": x, "y": y, "near": [index[name] for name in place.neighbours]}
            for place, (x, y) in zip(places, tile_spots(places) if places else (), strict=True)
        ],
        "turns": [
            _turn(job, position, index)
            | {"chances": [_chance(chances, side, position["turn"]) for side in charted]}
            for position in positions
        ],
        "swings": [[each.turn, min(chances.side_moved(each.turn), charted[-1])] for each in swings],
    }
    return page(
        "replay",
        f"{game.title}, game {number}",
        job=job,
        game=game,
        players=players_note(job),
        story=story(game, chances),
        most_games=max(map(chances.games, chances.turns)),
        swings=swings,
        logs=_by_turn(lines),
        data=data,
    )


def _chance(chances: Chances, side: int, turn: int) -> dict[str, float]:
    return chances.of(side, turn)._asdict() | {"value": chances.told(side, turn)}


def _turn(job: Job, position: Position, index: Mapping[str, int]) -> dict[str, Any]:
    game, sides = job.game, job.game.sides
    table: Tabletop = game.part("tabletop")(position)
    forces: dict[int, list[Counter[str]]] = {}
    for side, place, words, count in table.pieces:
        both = forces.setdefault(index[place], [Counter(), Counter()])
        both[sides.index(side)][words] += count
    return {
        "turn": position["turn"],
        "scores": [position["scores"][side] for side in sides],
        "control": [[index[name] for name in table.control[side]] for side in sides],
        "marked": [[index[name] for name in position[key]] for key in game.markers],
        "units": {at: [list(each.items()) for each in both] for at, both in forces.items()},
        "badges": [[index[place], *told] for place, *told in table.badges],
        "facts": table.facts,
    }


def _by_turn(lines: Iterable[str]) -> list[list[tuple[int, str]]]:
    """The lines of the set-up, and then of each turn, with how deeply each is indented."""
    logs: list[list[tuple[int, str]]] = [[]]
    for line in filter(None, lines):
        if re.match(r"Turn \d", line):
            logs.append([])
        logs[-1].append((min(3, (len(line) - len(line.lstrip())) // 2), line.strip()))
    return logs
