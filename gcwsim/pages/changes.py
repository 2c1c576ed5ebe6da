"""Keys, cells and changes of the rules, as a player would name them."""

from gcwsim.rules.ruleset import Rules


def cell_in_words(rules: Rules, key: str) -> str:
    """A cell of a table, as a player would point to it."""
    _, table, place = key.split(".", 2)
    column, _, row = place.rpartition(".")
    where = f" in the {column} column" if len(rules.tables[table].columns) > 1 else ""
    return f"roll {row}{where} of the {rules.schema.tables[table].title}"


def key_in_words(rules: Rules, key: str) -> str:
    """Such as "costs: police". What is in words already stays so."""
    if key not in rules.flat:
        return key
    if key.startswith("tables."):
        return cell_in_words(rules, key)
    return key.replace(".", ": ").replace("_", " ")


def changes_in_words(rules: Rules, since: Rules | None = None) -> list[tuple[str, str]]:
    return [(key_in_words(rules, e.subject), e.shift) for e in rules.changes_in_words(since)]
