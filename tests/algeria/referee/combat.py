"""The Combat Results Table, and what hits do."""

from math import ceil

from tests.algeria.referee.charts import band_of
from tests.algeria.referee.position import FLN, GOVERNMENT
from tests.algeria.referee.rolls import designers_modifiers
from tests.algeria.referee.track import score, settle, split

DEMOTED = {"front": "cadre", "failek": "band"}


def combat(position, area, rebels, troops, harassed=False):
    """Return the FLN units that are left. `troops` is emptied if they are neutralized."""
    rule = position.rules["combat"]
    on_government = fire(position, FLN, area, rebels + troops, position.total(rebels, "firepower"))
    scores = not rule["mobile_hits_only"] or any(unit.type != "police" for unit in troops)
    award = on_government * rule["hit_award"] * scores
    if rule["fln_first"]:
        split(position, award, "government_casualties")
        settle(position)
    firepower = ceil(position.total(troops, "firepower") / (2 if harassed else 1))
    flies = position.terrain(area) != "urban" and (rule["air_against_harass"] or not harassed)
    fires = not troops[0].neutralized or position.rules["harass"]["neutralized_fire"]
    on_fln = fire(position, GOVERNMENT, area, rebels + troops, firepower, flies) if fires else 0
    if not rule["fln_first"]:
        split(position, award, "government_casualties")
    rebels = take_hits(position, rebels, on_fln)
    if on_government > on_fln:
        neutralize_government(position, [unit for unit in troops if not unit.neutralized], "combat")
        troops.clear()
    elif on_fln > on_government:
        position.change_some("neutralize", [u for u in rebels if not u.neutralized], cause="combat")
        rebels = [unit._replace(neutralized=True) for unit in rebels]
    settle(position)
    return rebels


def fire(position, side, area, units, firepower, flies=False):
    log, rule, chart = position.log, position.rules["combat"], position.charts["combat"]
    bombs = (
        log.take("dice", side=side, purpose="air") if log.comes("dice") else {"dice": 0, "total": 0}
    )
    added, shift = designers_modifiers(position, "combat", side, area, units)
    fields = {"firepower": firepower, "air_firepower": bombs["total"], "added": added}
    event = position.die("fire", side=side, **fields)
    air = event["air"]
    free = position.stocks["air"] - position.now.air_used if flies else 0
    position.require(0 <= air <= free, f"{free} Air points can be used")
    position.now.air_used += air
    position.require(bombs["dice"] == air * rule["air_dice"], "the wrong dice for the Air points")
    column = band_of(chart.columns, firepower + log.d6s(bombs["total"], bombs["dice"]))
    column = min(max(column + air * rule["air_shift"] + shift, 0), len(chart.columns) - 1)
    position.require(event["column"] == column, f"the column is {chart.columns[column]}")
    _, cell = chart.read(event["roll"] + added, column)
    hits = 0 if cell == "-" else int(cell)
    position.require(event["hits"] == hits, f"the table gives {hits} hits")
    return hits


def take_hits(position, units, hits, one_each=False, scores=True):
    """The FLN places the hits as it likes. Return the units that are left."""
    exposed, spared = list(units), []
    for _ in range(hits):
        if not exposed:
            break
        kind = "convert" if position.log.comes("convert") else "leave"
        ((before, after), *others) = position.change(kind, cause="hit")
        position.require(before in exposed and not others, "the hit falls on the wrong unit")
        exposed.remove(before)
        left = after.name if kind == "convert" else None
        lesser = DEMOTED.get(before.type)
        no_counter = lesser and not left and not position.spare(lesser)
        position.require(left == lesser or no_counter, "that is not what a hit does")
        if left:
            (spared if one_each else exposed).append(after)
        if scores:
            score_loss(position, before.type)
    return exposed + spared


def score_loss(position, kind):
    """The Government chooses which track a lost Cadre or Band moves, so either is legal."""
    rule = position.rules["combat"]
    if kind in DEMOTED:
        score(position, GOVERNMENT, rule["demotion_gain"], "fln_casualties")
        score(position, FLN, -rule["demotion_loss"], "fln_casualties")
    elif rule["award_choice"] and position.log.comes("score", side=FLN):
        score(position, FLN, -rule["removal_award"], "fln_casualties")
    else:
        score(position, GOVERNMENT, rule["removal_award"], "fln_casualties")


def neutralize_government(position, units, cause, count=None):
    rule = position.rules["combat"]
    units = position.change_some("neutralize", units, count, cause=cause)
    if rule["mobile_hits_only"]:
        police = sum(unit.type == "police" for unit in units)
        split(position, police * rule["hit_award"], "government_casualties")
