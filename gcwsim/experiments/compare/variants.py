"""The rule sets of a comparison: loaded and named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.panel.seats import load_beside
from gcwsim.experiments.shared.command_line import assignments
from gcwsim.games import PLUGINS, game_of, load
from gcwsim.rules.carry import reordered
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.revisions import beside
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.labels import shortened

MOST_VARIANTS = 64
LONGEST_NAME = 60

Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Variant:
    name: str
    rules: Rules


def resolve(
    rules: RulesSource, variants: Sequence[RulesSource | Changes], overrides: Changes
) -> list[Variant]:
    """The base and then each variant, loaded, and named so that no two are alike."""
    if len(variants) > MOST_VARIANTS:
        raise InputError(
            f"compare takes at most {MOST_VARIANTS} variants at once, not {len(variants):,}; "
            "split them over several comparisons, or use sweep"
        )
    if not variants:
        raise InputError(
            "compare needs a variant: give a second rule set, or a change as --change KEY=VALUE"
        )
    PLUGINS.expect(*variants)
    rules, *variants = (beside(each, [*variants, rules]) for each in (rules, *variants))
    base = _named(rules, load(rules, overrides))
    found = [base]
    for source in variants:
        if isinstance(source, Mapping):
            changed = load(base.rules, source)
            name = shortened(", ".join(assignments(source)) or base.name, LONGEST_NAME)
            variant = Variant(name, changed)
        else:
            variant = _named(source, load_beside(rules, source, overrides))
        if not game_of(base.rules).is_like(game_of(variant.rules)):
            why = unlike(base.rules, variant.rules)
            raise InputError(f"cannot compare {base.name} with {variant.name}: {why}")
        if any(variant.name == other.name for other in found):
            variant = Variant(f"{variant.name} ({len(found) + 1})", variant.rules)
        found.append(Variant(variant.name, reordered(variant.rules, base.rules)))
    return found


def _named(source: RulesSource, rules: Rules) -> Variant:
    return Variant(rules.name + (rules.name_suffix if isinstance(source, Rules) else ""), rules)


def unlike(first: Rules, second: Rules) -> str:
    titles = game_of(first).title, game_of(second).title
    if titles[0] == titles[1]:
        return (
            "they declare other sides, values, tables, decisions or positions; run each by itself"
        )
    return f"{' and '.join(titles)} are different games"
