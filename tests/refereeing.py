"""What the referees share: reading a log in order, calling fouls, and proof of independence."""

import re
from pathlib import Path


class Foul(AssertionError):
    """The log breaks the rules."""


class GameOver(Exception):
    def __init__(self, winner, ending):
        self.winner, self.ending = winner, ending


def check_lead(position, option, scores):
    """The victory check of both games. `option` names its switch and its values."""
    rule = position.rules[option]
    if not position.rules["optional"][option] or position.log.turn % rule["every"]:
        return
    behind, ahead = sorted(scores, key=scores.get)
    lead = scores[ahead] - scores[behind]
    leader = ahead if lead >= rule["lead"] else None
    position.leaders = [leader, *position.leaders] if leader in position.leaders else [leader]
    running = len(position.leaders) if leader else 0
    position.log.take("victory_check", side=leader, lead=lead, running=running)
    if running >= rule["checks"]:
        raise GameOver(leader, "victory_check")


def at_the_limit(position, scores):
    """How a game ends that reaches its last turn."""
    behind, ahead = sorted(scores, key=scores.get)
    wins = position.rules["at_turn_limit"] == "higher_score" and scores[ahead] > scores[behind]
    return GameOver(ahead if wins else None, "turn_limit")


def among(number, ranges):
    """`ranges` is such as "3, 5-7, 10+, 2 or less"."""

    def within(part):
        ends = [int(end) for end in re.findall(r"\d+", part)]
        return (part.endswith("less") or ends[0] <= number) and ("+" in part or number <= ends[-1])

    return any(map(within, ranges.split(", ")))


def in_season(rule, turn):
    return among(turn, rule.get("turns", "0+")) and turn % rule.get("every", 1) == 0


def acting_house_rules(position, scores, control, doctrine=None):
    """Yield the name and the values of each as it acts. `control` has the side, by place."""
    log, met, rolls = position.log, {}, {}
    for number, rule in enumerate(position.rules["house_rules"], 1):
        name, leader = rule.get("name", f"house rule {number}"), rule.get("leads")
        tests = [
            in_season(rule, log.turn) and name not in position.house_rules_done,
            *(among(scores[side], ranges) for side, ranges in rule.get("score", {}).items()),
            *(scores[leader] > scores[other] for other in scores if leader not in (None, other)),
            *(
                control.get(p) == s
                for s, places in rule.get("controls", {}).items()
                for p in places
            ),
            rule.get("doctrine", doctrine) == doctrine,
        ]
        met |= {name: rule} if all(tests) else {}
    for name, rule in met.items():
        rolled_for = rule.get("table", name)
        if "roll" in rule and rolled_for not in rolls:
            rolls[rolled_for] = log.take("house_roll", name=rolled_for)["roll"]
            count, sides = (int(n or 1) for n in rule.get("dice", "d6").split("d"))
            log.require(count <= rolls[rolled_for] <= count * sides, "the dice cannot roll that")
        if "roll" not in rule or among(rolls[rolled_for], rule["roll"]):
            log.take("house_rule", name=name)
            position.house_rules_done |= {name} if rule.get("once") else set()
            yield name, rule


class Log:
    def __init__(self, events):
        self.events, self.position, self.turn = events, 0, 0

    def require(self, condition, complaint):
        if not condition:
            recent = self.events[max(0, self.position - 6) : self.position + 1]
            lines = "".join(f"\n  {event}" for event in recent)
            raise Foul(f"turn {self.turn}, event {self.position}: {complaint}{lines}")

    @property
    def finished(self):
        return self.position == len(self.events)

    def comes(self, *kinds, **fields):
        """Whether the next event is of one of these kinds, with these fields."""
        if self.finished:
            return False
        event = self.events[self.position]
        return event["event"] in kinds and all(event.get(k) == v for k, v in fields.items())

    def peek(self):
        return self.events[self.position]

    def take(self, *kinds, **fields):
        self.require(self.comes(*kinds, **fields), f"expected {' or '.join(kinds)} {fields}")
        event = self.events[self.position]
        self.require(event["turn"] == self.turn, "the event is dated to another turn")
        self.position += 1
        return event

    def each(self, *kinds, **fields):
        """Take events for as long as they match."""
        while self.comes(*kinds, **fields):
            yield self.take(*kinds, **fields)

    def d6s(self, total, dice):
        self.require(dice <= total <= 6 * dice, f"{dice}d6 cannot roll {total}")
        return total


def project_imports(folder):
    """What a referee's package and this module import from the rest of the project."""
    own = ".".join(folder.parts[-3:])
    sources = (path.read_text(encoding="utf-8") for path in (*folder.glob("*.py"), Path(__file__)))
    modules = re.findall(r"^\s*(?:from|import) ((?:gcwsim|tests|\.)\S*)", "\n".join(sources), re.M)
    return {module for module in modules if not module.startswith(own)}
