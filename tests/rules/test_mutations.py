"""Whatever is done to rules, they are refused with an InputError or they play safely.

As plain Python a kernel raises on an index past the end or a value too big for its field. Its
arithmetic on small fields may wrap where the compiled kernel's does not, so the two must agree too.
"""

import random
import re

import numpy as np
import pytest

from gcwsim import InputError, exact_odds, load
from gcwsim.games import GAMES
from gcwsim.rules.variant import variant_text
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from tests.tables.test_mutations import mutated

PLAYABLE = list(GAMES)
NUMBERS = [0, 0, 1, 1, 2, 3, 8, 9, 20, 63, 64, 99, 100, 512, 999, 1000, -1, -9, 2**31, 2**63]
STRANGE = [
    "",
    "x",
    "=1+1",
    0.5,
    float("inf"),
    True,
    None,
    [],
    [[]],
    {},
    {"name": 1},
    [{"name": ""}],
]
TURNS = 3


def other_value(rules, key, rng):
    """Mostly an extreme of the same type, since those get past validation to the kernel."""
    value = rules[key]
    if rng.random() < 0.1:
        return rng.choice(STRANGE)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return rng.choice(NUMBERS)
    if isinstance(value, list):
        if value and isinstance(value[0], int):
            return [rng.choice(NUMBERS[:15]) for _ in range(rng.choice([0, 1, len(value), 8]))]
        return rng.sample(value, rng.randint(0, len(value))) * rng.choice([1, 1, 2])
    first, last = key.split(".")[0], key.split(".")[-1]
    alike = [
        other
        for name, other in rules.flat.items()
        if name.startswith(first) and (first == "tables" or name.endswith(last))
    ]
    return rng.choice([*alike, *rules.mark(key).alternatives, rng.choice(NUMBERS)])


def mutated_values(name, rng, attempts):
    """Rules with every edit that validation let through, and how many it refused."""
    rules, refused, sections = load(name), 0, {}
    for key in rules.flat:
        sections.setdefault(key.split(".")[0], []).append(key)
    for _ in range(attempts):
        key = rng.choice(rng.choice(list(sections.values())))
        try:
            rules = load(rules, {key: other_value(rules.base, key, rng)})
        except InputError:
            refused += 1
    return rules, refused


def shuffled(text, rng):
    """Lines lost or moved, as by a slip of the mouse. This is often still TOML."""
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, 4)):
        line = lines.pop(rng.randrange(len(lines)))
        lines.insert(rng.randrange(len(lines)), rng.choice([line, b""]))
    return b"".join(lines)


def play_safely(rules, rng, turns=TURNS):
    assert exact_odds(rules).listings()
    policies = {side: rng.choice(["standard", "random"]) for side in GAMES[rules.game].sides}
    task = Task(Job.of(load(rules, {"turn_limit": turns}), policies), [rng.randrange(1000)])
    np.testing.assert_array_equal(play_chunk(task, compiled=False).games, play_chunk(task).games)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", PLAYABLE)
def test_mutated_values(name, seed):
    rng = random.Random(seed)
    rules, refused = mutated_values(name, rng, 60)
    assert refused and rules.changes()
    play_safely(rules, rng)


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYABLE)
def test_mutated_files(name, write):
    rng, base, accepted = random.Random(1), load(name), []
    text = re.sub(r"(?m)^##.*\n|^# ", "", variant_text(base, base, name, "v.toml")).encode()
    for _ in range(80):
        try:
            accepted.append(load(write(rng.choice([mutated, shuffled])(text, rng))))
        except InputError:
            continue
    assert 0 < len(accepted) < 80
    for rules in [each for each in accepted if each != base][:2]:
        play_safely(rules, rng)


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYABLE)
def test_mutated_tables(name, write):
    rng, base, changed = random.Random(2), load(name), []
    for _ in range(300):
        table = rng.choice(list(base.tables))
        path = write(mutated(base.tables[table].to_text().encode(), rng), "table.txt")
        try:
            rules = load(base, {f"tables.{table}": path})
        except InputError:
            continue
        changed += [rules] * (rules != base)
    assert changed
    for rules in changed[:3]:
        play_safely(rules, rng)
