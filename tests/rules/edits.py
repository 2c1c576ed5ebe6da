"""Edits to the lists of a rule set, and files that hold them."""

import json

import gcwsim
from gcwsim.rules.entries import toml_key, toml_text
from gcwsim.rules.workbook.writer import to_rules_workbook


def values_of(rules):
    return gcwsim.load(rules).values.model_dump()


def with_name(values, old, new):
    return json.loads(json.dumps(values).replace(json.dumps(old), json.dumps(new)))


def lists_of(values):
    """The map and the set-ups, and whatever else names a place, by key."""
    if "setup" in values:
        return {"map.regions": values["map"]["regions"], "setup.units": values["setup"]["units"]}
    forces = {f"scenarios.{year}.forces": s["forces"] for year, s in values["scenarios"].items()}
    countries = {"independence.countries": values["independence"]["countries"]}
    return {"map.areas": values["map"]["areas"]} | forces | countries


def without_region(values, name):
    regions = [each for each in values["map"]["regions"] if each["name"] != name]
    return {
        "map.regions": [
            each | {"neighbours": [n for n in each["neighbours"] if n != name]} for each in regions
        ],
        "setup.units": [row for row in values["setup"]["units"] if row["region"] != name],
    }


def with_row(index, **changes):
    rows = values_of("greece")["setup"]["units"]
    rows[index] |= changes
    return {"setup.units": rows}


def write(path, extends, changes):
    """As TOML or as a workbook, by the name's ending."""
    if path.suffix == ".xlsx":
        path.write_bytes(to_rules_workbook(gcwsim.load(extends, changes), str(extends)))
    else:
        lines = (f"{toml_key(*k.split('.'))} = {toml_text(value)}" for k, value in changes.items())
        path.write_text("\n".join([f"extends = {toml_text(str(extends))}", *lines]), "utf-8")
    return path
