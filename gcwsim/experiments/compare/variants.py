"""The rule sets of a comparison: loaded and named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.compare.sources import Entrant
from gcwsim.experiments.panel.seats import load_beside
from gcwsim.experiments.shared.command_line import assignments
from gcwsim.games import PLUGINS, game_of, load
from gcwsim.rules.carry import reordered
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.revisions import beside
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.tables.labels import shortened

MOST_VARIANTS = 64
LONGEST_NAME = 60

Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Variant:
    name: str
    rules: Rules
    policies: Mapping[str, Any] | None = None
    """By side, any that it plays in place of the comparison's own."""


def resolve(entrants: Sequence[Entrant], overrides: Changes) -> list[Variant]:
    """The base and then each variant, loaded, and named so that no two are alike."""
    sources = [each.rules for each in entrants]
    PLUGINS.expect(*sources[1:])
    rules, *variants = (beside(each, [*sources[1:], sources[0]]) for each in sources)
    base = _as_entered(_named(rules, load(rules, overrides)), entrants[0])
    found = [base]
    for source, entrant in zip(variants, entrants[1:], strict=True):
        if source is None or isinstance(source, Mapping):
            changed = load(base.rules, source)
            name = shortened(", ".join(assignments(source or {})) or base.name, LONGEST_NAME)
            variant = Variant(name, changed)
        else:
            variant = _named(source, load_beside(rules, source, overrides))
        if not game_of(base.rules).is_like(game_of(variant.rules)):
            why = unlike(base.rules, variant.rules)
            raise InputError(f"cannot compare {base.name} with {variant.name}: {why}")
        variant = _as_entered(variant, entrant)
        if not entrant.name and entrant.policies != base.policies and variant.rules == base.rules:
            variant = replace(variant, name=_seating(variant, base) or variant.name)
        if any(variant.name == other.name for other in found):
            variant = replace(variant, name=f"{variant.name} ({len(found) + 1})")
        found.append(replace(variant, rules=reordered(variant.rules, base.rules)))
    return found


def check_count(variants: Sequence[Any]) -> None:
    if len(variants) > MOST_VARIANTS:
        raise InputError(
            f"compare takes at most {MOST_VARIANTS} variants at once, not {len(variants):,}; "
            "split them over several comparisons, or use sweep"
        )
    if not variants:
        raise InputError(
            "compare needs a variant: give a second rule set, or a change as --change KEY=VALUE"
        )


def _as_entered(variant: Variant, entrant: Entrant) -> Variant:
    return Variant(entrant.name or variant.name, variant.rules, entrant.policies)


def _seating(variant: Variant, base: Variant) -> str:
    """Such as "garrison as the Government"."""
    old, new = (Job.of(each.rules, each.policies) for each in (base, variant))
    seats = zip(old.policies, new.policies, new.game.side_names, strict=True)
    return " and ".join(f"{now.name} as the {side}" for was, now, side in seats if was != now)


def _named(source: RulesSource, rules: Rules) -> Variant:
    return Variant(rules.name + (rules.name_suffix if isinstance(source, Rules) else ""), rules)


def unlike(first: Rules, second: Rules) -> str:
    titles = game_of(first).title, game_of(second).title
    if titles[0] == titles[1]:
        return (
            "they declare other sides, values, tables, decisions or positions; run each by itself"
        )
    return f"{' and '.join(titles)} are different games"
