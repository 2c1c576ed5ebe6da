"""Looking things up on the tables, which arrive as text."""

import re


def band_of(labels, number):
    """The index of the last heading, such as -1, 2-4 or 51+, that `number` reaches."""
    starts = [int(re.match(r"-?\d+", label)[0]) for label in labels]
    return max((index for index, start in enumerate(starts) if start <= number), default=0)


class Chart:
    def __init__(self, text):
        lines = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
        self.columns = lines[0][1:]
        self.labels = [line[0] for line in lines[1:]]
        self.rows = [line[1:] for line in lines[1:]]

    def read(self, roll, column=0):
        """The row's index and its cell. A roll past either end is held to the table."""
        row = band_of(self.labels, roll)
        return row, self.rows[row][column]


def dice_and_bonus(amount):
    """An amount such as 3, "2d6" or "1d6+2"."""
    dice, bonus = re.fullmatch(r"(?:(\d)d6\+?)?(\d*)", str(amount)).groups()
    return int(dice or 0), int(bonus or 0)
