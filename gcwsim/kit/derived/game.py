"""From an author's file to the `Game` that the rest of gcwsim reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from gcwsim.engine.codes import NONE, Code, Ending, OwnEnding, labels
from gcwsim.engine.fields import YES_NO, Field
from gcwsim.engine.jit.source import check
from gcwsim.engine.seam import DECLARATIONS, Declaration
from gcwsim.errors import InputError, first_few
from gcwsim.kit.derived import narrator, positions
from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.derived.expert import respond
from gcwsim.kit.derived.features import sight_of
from gcwsim.kit.derived.onlooker import watch
from gcwsim.kit.derived.pack import pack
from gcwsim.kit.derived.schema import schema_of
from gcwsim.kit.derived.turns import loop_of
from gcwsim.kit.design import Design
from gcwsim.kit.fields import Slot, bounds_of, default_of, is_names
from gcwsim.kit.guards import IN_PLAY
from gcwsim.kit.mistakes import CheckedEntry, blame, uncompilable
from gcwsim.kit.protocol import Deed, Game, Place, Topic
from gcwsim.kit.script import Script
from gcwsim.kit.state import FIRST_DECISION_EVENT, PLAIN_DICE, PLAY, Event
from gcwsim.players.mind import Mind
from gcwsim.players.policy import Player
from gcwsim.rules.ruleset import Rules


def load_game(script: Script, name: str) -> Game:
    try:
        with script.running() as module:
            plan = Blueprint.of(module)
        game = _game(plan, script, name)
    except (Exception, SystemExit) as error:
        raise blame(script, error) from None
    functions = check(game.program("play").function)
    for function in functions:
        function.__globals__.update(IN_PLAY)
    if problems := first_few(uncompilable(script, functions)):
        raise InputError(*problems)
    return game


def identity(game: Game) -> str:
    """Equal for two loadings only if they declare and play the same game."""
    assert game.script
    return repr([game.script.sources, game.schema.content, game.schema.file, game.code])


def _game(plan: Blueprint, script: Script, name: str) -> Game:
    design, (first, second) = plan.design, plan.design.sides
    kinds = _codes("Ask", design.decisions)
    choices = _codes("Event", [narrator.CHOSE + n for n in design.decisions], FIRST_DECISION_EVENT)
    for kind, each in zip(kinds, design.decisions.values(), strict=True):
        about, answer = _fields(each.about), _fields(each.answer)
        DECLARATIONS[each.ask] = Declaration(kind, each.meaning, about, answer, each.attach)
    places = [
        Place(region.words, "", 0, 0, tuple(each.words for each in design.neighbours(region)))
        for region in design.regions
    ]
    keys = {".".join(slot.keys): slot for slot in plan.values}
    if isinstance(design.max_score, str) and design.max_score not in keys:
        raise InputError(f"max_score: no value is named '{design.max_score}'")
    top = default_of(keys[design.max_score]) if design.max_score in keys else design.max_score
    sources = ["play", *(source.label for source in design.sources or ())]
    metrics = [f"{side}_{decision}" for decision in design.decisions for side in plan.sides]
    game = Game(
        title=design.title,
        part=lambda part: parts[part],
        sides=(first.label, second.label),
        side_names=(first.words, second.words),
        score_name=design.score_name,
        caveat=f"These games follow the code of {design.title} in {script.path.name}.",
        schema=schema_of(plan, name, "" if script.module else str(script.path)),
        players=(_player(plan, name, first.label), _player(plan, name, second.label)),
        places=lambda _: places,
        purposes=_codes("Purpose", ["plain dice", *design.tables], PLAIN_DICE),
        sources=_codes("Source", sources, PLAY),
        metrics=_codes("Metric", ["decisions", *metrics]),
        turn_fields=(),
        roll_fields=(Field("modifier", signed=True), Field("shift", signed=True)),
        purchase_fields=(),
        events=_events(plan, choices, places),
        comeback=max(1, round(top / 4)) if isinstance(top, int) else 1,
        max_score=design.max_score,
        endings=labels(Ending, OwnEnding),
        switches=tuple(key for key, slot in keys.items() if slot.kind is bool),
        start_key=lambda _, side: f"start.{side}",
        levers=("start", *keys),
        is_over=lambda first, second, top: (
            (design.zero_loses and not min(first, second))
            or (design.top_wins and max(first, second) >= top)
        ),
        extremes={key: _extremes(slot) for key, slot in keys.items()},
        designer=design.designer,
        script=script,
    )
    parts: dict[str, Any] = {
        "pack": partial(pack, plan, game),
        "play": CheckedEntry(loop_of(plan), script, _names_in(plan)),
        **{"Ask": kinds, "DEEDS": list(_deeds(design, choices))},
        **{"respond": respond, "GameMind": Mind, "UNLEARNT": (), "UNLISTED": (), "watch": watch},
        "describe": partial(positions.describe, plan),
        "saved": partial(positions.saved, plan),
        "tabletop": partial(positions.tabletop, plan),
        "narrate": partial(narrator.narrate, plan),
        "in_words": partial(narrator.roll_in_words, plan),
        **{"uses": lambda run: (), "result_key": partial(_result_key, design), "TYPES": {}},
    }
    return game


def _codes(name: str, members: Iterable[str], first: int = 0) -> Any:
    return Code(name, [(each.upper(), code) for code, each in enumerate(members, first)])  # type: ignore[call-arg, arg-type]


def _fields(kinds: Mapping[str, Any]) -> tuple[Field, ...]:
    plain = {int: None, bool: YES_NO}
    return tuple(
        Field(name, plain[kind] if kind in plain else labels(kind), signed=kind is int)
        for name, kind in kinds.items()
    )


def _extremes(slot: Slot) -> Sequence[Any]:
    if is_names(slot.kind):
        return labels(slot.kind)
    return YES_NO if slot.kind is bool else bounds_of(slot)


def _events(plan: Blueprint, choices: Any, places: list[Place]) -> dict[Code, tuple[Field, ...]]:
    numbers = map(Field, ("column", "row", "roll", "modifier", "shift"))
    region = Field("region", [place.name for place in places])
    keys = [".".join(slot.keys) for slot in plan.position]
    events: dict[Code, tuple[Field, ...]] = {
        Event.DICE: (Field("count"), Field("sides"), Field("roll")),
        Event.TABLE_ROLL: (Field("table", list(plan.design.tables)), *numbers, region),
        Event.CHANGE: (Field("field", keys), Field("before"), Field("after")),
    }
    for event, decision in zip(choices, plan.design.decisions.values(), strict=True):
        events[event] = _fields({**decision.about, **decision.answer})
    return events


def _player(plan: Blueprint, game: str, side: str) -> Player:
    decisions = plan.design.decisions
    return Player(
        side,
        game,
        folder=None,
        weights={},
        options={name: kind for kind, name in enumerate(decisions)},
        has_standard=any(each.has_standard for each in decisions.values()),
        signature=sight_of(plan).signature,
    )


def _deeds(design: Design, choices: Any) -> Iterator[Deed]:
    """Each decision is told by the first field of its options."""

    def holds(field: str, code: int) -> Any:
        return lambda fields: fields[field] == code

    for event, (name, decision) in zip(choices, design.decisions.items(), strict=True):
        topic = Topic(f"What it chooses at {name}", "choices", in_shares=True)
        field, kind = next(iter(decision.answer.items()))
        if kind is bool:
            yield Deed(topic, field, event, when=holds(field, True))
            yield Deed(topic, "no", event, when=holds(field, False))
        elif is_names(kind):
            for each in kind:
                yield Deed(topic, f"{field} {each.words}", event, when=holds(field, each))
            yield Deed(topic, "none", event, when=holds(field, NONE))


def _result_key(design: Design, _: Rules) -> list[tuple[str, str]]:
    results = (each for table in design.tables.values() for each in table.results or ())
    return list(dict.fromkeys((each.printed, each.words) for each in results))


def _names_in(plan: Blueprint) -> set[str]:
    """All that an author may have meant by a misspelt field or name."""
    slots = [*plan.values, *plan.position]
    enumerations = [each for each in plan.play_turn.__globals__.values() if is_names(each)]
    found = {step for slot in slots for step in slot.path if isinstance(step, str)}
    found |= {member.name for names in enumerations for member in names}
    return found | {"position", "rules", "score", "turn", "over", "turn_limit"}
