"""Looking things up on the tables, which arrive as text."""

import re
from fractions import Fraction
from math import ceil


class Chart:
    def __init__(self, text, dice):
        lines = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
        self.columns = lines[0][1:]
        self.rows = [line[1:] for line in lines[1:]]
        spans = [[int(n) for n in re.findall(r"(?<!\d)-?\d+", line[0])] for line in lines[1:]]
        self.row_of = {
            roll: row for row, span in enumerate(spans) for roll in range(span[0], span[-1] + 1)
        }
        count, sides = dice.split("d")
        self.rolls = range(int(count or 1), int(count or 1) * int(sides) + 1)

    def row(self, modified):
        """A roll past either end of the table is read on the row at that end."""
        return self.row_of[min(max(modified, min(self.row_of)), max(self.row_of))]

    def shifted(self, column, shift):
        return min(max(column + shift, 0), len(self.columns) - 1)

    def column(self, attack, defence):
        """Odds round down, and stop at the ends of the table."""
        reached = [
            index
            for index, label in enumerate(self.columns)
            if label[0] != "<" and Fraction(attack, defence) >= Fraction(label.replace("-", "/"))
        ]
        return max(reached, default=0)


def half(count):
    return ceil(count / 2)


def percentage(rules, number, percent):
    method = rules["percentages"]
    if number <= 0:
        return 0
    if method["method"] == "table":
        columns = method["columns"]
        number = next((column for column in columns if column > number), columns[-1])
        if row := method["rows"].get(str(percent)):
            return row[columns.index(number)]
    return ceil(Fraction(number * percent, 100))
