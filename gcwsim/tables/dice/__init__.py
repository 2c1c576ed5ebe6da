"""Dice: their chances, their notation, which a table is rolled on, and the row of each roll."""

from gcwsim.tables.dice.chances import D66, Dice
from gcwsim.tables.dice.inference import FoundDice, dice_for, find_dice, fitting_dice, infer_dice
from gcwsim.tables.dice.notation import mentions, named_dice, parse_dice
from gcwsim.tables.dice.rows import coverage_faults, describe_fault, rows_by_roll, rows_for_rolls

__all__ = [
    "D66",
    "Dice",
    "FoundDice",
    "coverage_faults",
    "describe_fault",
    "dice_for",
    "find_dice",
    "fitting_dice",
    "infer_dice",
    "mentions",
    "named_dice",
    "parse_dice",
    "rows_by_roll",
    "rows_for_rolls",
]
