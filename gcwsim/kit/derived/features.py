"""What a learned player sees of an author's game, worked out from its declarations alone.

A *term* is a word of the position or of the values, or whether that word holds a certain name. A
*feature* adds up some terms, and a *view* is a list of features. View 0 is the whole position.
Each name that a decision mentions has a view too: all that the game keeps under that name, and for
a Region, the same added up over its neighbours.
"""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from gcwsim.errors import InputError
from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.fields import Slot, is_names
from gcwsim.kit.state import MOST_TERMS, WORDS, Kit
from gcwsim.players.mind import MOST_FEATURES, MOST_TOTALS

SHARED_TOTALS = 4
"""The turn, the two scores and the lead, which come before view 0."""
AMOUNT, ALWAYS = -1, -2
"""What a term matches if it is the word itself, and if it is 1 whatever the word."""
MOST_NAMES_TOLD_APART = 8
"""A word that can hold more names than this counts only in the views of those names."""

Term = tuple[int, int]
Feature = list[Term]


class Sight(NamedTuple):
    views: list[list[Feature]]
    fields: list[list[tuple[int, int, int]]]
    """For each decision, each field as a `Field` of the state."""

    @property
    def signature(self) -> str:
        """Trained players suit only a game that they see in the same way."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]


@cache
def sight_of(plan: Blueprint) -> Sight:
    views, firsts = [_whole(plan)[: MOST_TOTALS - SHARED_TOTALS]], dict[Any, int]()
    decisions = []
    for decision in plan.design.decisions.values():
        fields = []
        for kinds in (decision.about.values(), decision.answer.values()):
            named = sum(map(is_names, kinds))
            room = (MOST_FEATURES - len(kinds) + named) // max(1, named)
            for kind in kinds:
                if is_names(kind) and kind not in firsts:
                    firsts[kind] = len(views)
                    views += [_around(plan, name)[:MOST_FEATURES] for name in kind]
                first = firsts.get(kind, 0)
                fields.append(
                    (len(kind), first, min(room, len(views[first]))) if first else (0, 0, 1)
                )
        decisions.append(fields)
    if sum(len(feature) for view in views for feature in view) > MOST_TERMS:
        raise InputError("the position is too large for a learned player to see; make it smaller")
    return Sight(views, decisions)


def _whole(plan: Blueprint) -> list[Feature]:
    """Single words come first, then sums over the map, and then whatever detail fits."""
    regions, words = plan.design.regions, list(enumerate(plan.position))
    mapped = [(word, slot) for word, slot in words if slot.name_in(regions) is not None]
    others = sorted((each for each in words if each not in mapped), key=lambda e: len(e[1].path))
    return [*_features(others, None), *_features(mapped, regions), *_features(mapped, None)]


def _around(plan: Blueprint, name: Any) -> list[Feature]:
    names = type(name)
    words = [*enumerate(plan.position), *enumerate(plan.values, WORDS)]
    words = [(word, slot) for word, slot in words if slot.kind is not float]

    def among(chosen: Callable[[Any], bool]) -> list[Feature]:
        under = [(word, slot) for word, slot in words if slot.name_in(names) is not None]
        found = _features(under, names, lambda slot: chosen(slot.name_in(names)))
        return found + _holding(words, names, chosen)

    view = among(lambda each: each == name)
    if names is plan.design.regions:
        view += among(plan.design.neighbours(name).__contains__)
    return view + [[(0, ALWAYS)] if each == name else [] for each in names]


def _features(
    words: Sequence[tuple[int, Slot]], summed: Any, counts: Callable[[Slot], bool] = lambda _: True
) -> list[Feature]:
    """A feature for each word, or for each name that it can hold, added up over `summed`."""
    features: dict[Any, Feature] = {}
    for word, slot in words:
        rest = tuple(step for step in slot.path if type(step) is not summed)
        matches = range(len(slot.kind)) if is_names(slot.kind) else [AMOUNT]
        for match in matches if len(matches) <= MOST_NAMES_TOLD_APART else ():
            features.setdefault((rest, match), []).extend([(word, match)] if counts(slot) else [])
    return list(features.values())


def _holding(
    words: Sequence[tuple[int, Slot]], names: Any, chosen: Callable[[Any], bool]
) -> list[Feature]:
    """For each field that holds such names, as a unit holds its Region: how many hold these."""
    features: dict[Any, Feature] = {}
    for word, slot in words:
        if slot.kind is names:
            rest = tuple(step for step in slot.path if type(step) is not int)
            features.setdefault(rest, []).extend(
                (word, int(each)) for each in names if chosen(each)
            )
    return list(features.values())


def pack_views(kit: Kit, plan: Blueprint) -> None:
    sight, views = sight_of(plan), kit.views
    for packed, design, fields in zip(
        kit.decisions, plan.design.decisions.values(), sight.fields, strict=False
    ):
        packed.about, packed.answers = len(design.about), len(design.answer)
        packed.is_yes_or_no, packed.fields[: len(fields)] = design.is_yes_or_no, fields
    features = [feature for view in sight.views for feature in view]
    terms = np.array([term for feature in features for term in feature], int).reshape(-1, 2)
    views.first_features[1 : len(sight.views) + 1] = np.cumsum([*map(len, sight.views)])
    views.first_terms[1 : len(features) + 1] = np.cumsum([*map(len, features)])
    views.words[: len(terms)], views.matches[: len(terms)] = terms.T
