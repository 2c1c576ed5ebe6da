"""Random house rules for any game."""


def random_timing(rng):
    low = rng.randint(1, 4)
    turns = rng.choice([low, f"{low}+", f"{low}-{low + 2}, 9", f"1, {low}", "900"])
    timing = {"turns": turns, "every": rng.randint(1, 3)}
    return {key: value for key, value in timing.items() if rng.random() < 0.3}


def random_house_rules(rng, sides, places, arrival, departure, **choices):
    """`arrival` and `departure` each give a few rows. `choices` are the game's own conditions."""

    def some_places():
        return rng.sample(places, min(len(places), rng.randint(1, 2)))

    def by_side(make):
        return {side: make() for side in rng.sample(sides, rng.randint(1, 2))}

    rules = []
    for number in range(rng.choice([1, 3, 8, 60])):
        parts = {
            "name": (0.7, f"Rule {number}"),
            "once": (0.3, True),
            "score": (0.2, by_side(lambda: rng.choice(["30+", "60 or less", "20-70", "0"]))),
            "leads": (0.2, rng.choice(sides)),
            "controls": (0.2, {rng.choice(sides): some_places()}),
            "points": (0.5, by_side(lambda: rng.choice([-99, 99, *range(-4, 5), *range(-4, 5)]))),
            "units": (0.5, arrival()),
            "units_leave": (0.3, departure()),
            "place_terror": (0.2, some_places()),
            "remove_terror": (0.2, some_places()),
        } | {key: (0.2, rng.choice(values)) for key, values in choices.items()}
        rule = {key: value for key, (share, value) in parts.items() if rng.random() < share}
        rolls = [{}, {}, {"roll": "4+"}, {"roll": "1-3, 9", "dice": "d10"}]
        rolls.append({"table": "events", "dice": "2d6", "roll": rng.choice(["2-6", 7, "8+"])})
        rules.append(rule | random_timing(rng) | rng.choice(rolls))
    return rules
