"""Rules that users write are the rules that get played."""

import re
from pathlib import Path

import pytest
from scipy.stats import chi2

from gcwsim import exact_odds, load, simulate
from tests.rules.test_mutations import PLAYABLE

MANUAL = Path(__file__).parents[2] / "docs" / "rules-files.md"
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
SHORT_EXAMPLE, WORKED_EXAMPLE = EXAMPLES[:2]


def test_the_short_example(write):
    write(load().tables["kinetic"].to_text(), "my-kinetic.csv")
    keys = {change.key for change in load(write(SHORT_EXAMPLE)).changes()}
    assert {"costs.brigade", "tables.civic.<1-1.3"} <= keys


def test_the_worked_example(write):
    rules = load(write(WORKED_EXAMPLE))
    assert not exact_odds(rules).warnings["kinetic"]
    policies = {"government": "random", "dse": "random"}
    conflicts = simulate(rules, games=500, policies=policies).conflicts
    kinetic = conflicts[conflicts.table == "kinetic"]
    assert set(conflicts.region) == {"Port", "Plain", "Peak"}
    assert set(kinetic.column) == {"<1-1", "1-1", "3-2", "2-1", "3-1", "5-1"}
    assert "BB+" in set(kinetic.result)


@pytest.mark.parametrize("name", PLAYABLE)
def test_simulated_frequencies_match_the_exact_ones(name):
    """Pearson's test of each table that takes no modifier, given how often each column is used."""
    rules = load(name, {"turn_limit": 20})
    odds, counts = exact_odds(rules), simulate(rules, games=1000, detail=0).cell_counts
    keys = ["table", "column", "result"]
    seen = counts.groupby(keys, observed=True)["count"].sum().to_dict()
    for table in (table for table, spec in rules.schema.tables.items() if not spec.modified):
        statistic = freedom = 0
        for column in odds.tables[table].columns:
            found = {result: seen[table, column.label, result] for result in column.outcomes}
            expected = {r: float(p) * sum(found.values()) for r, p in column.outcomes.items()}
            if min(expected.values()) >= 5:
                statistic += sum((found[r] - e) ** 2 / e for r, e in expected.items())
                freedom += len(expected) - 1
        assert freedom, table
        assert chi2.sf(statistic, freedom) > 1e-4, table
