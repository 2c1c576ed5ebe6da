"""Players value a unit by what it does on the board, never by its price."""

import pytest

import gcwsim


@pytest.mark.parametrize(
    ("side", "kind"), [("government", "brigade"), ("government", "lok"), ("dse", "band")]
)
def test_the_price_of_what_cannot_be_bought_changes_nothing(side, kind, tmp_path):
    policy = tmp_path / "never.toml"
    policy.write_text(f'forbid = ["{kind}", "improvement"]')
    digests = {
        gcwsim.simulate(
            gcwsim.load("greece", {f"costs.{kind}": cost}), 60, 1, {side: policy}
        ).digest
        for cost in (1, 12)
    }
    assert len(digests) == 1


def test_a_cheaper_division_does_not_hurt_the_government():
    result = gcwsim.compare("greece", {"costs.division": 6}, games=2000)
    assert result.pairings[0].difference.high >= 0


def test_the_printed_award_of_points_is_no_assumption():
    mark = gcwsim.load("greece").mark("conflict.points")
    assert (mark.kind, mark.alternatives) == ("printed", ())
