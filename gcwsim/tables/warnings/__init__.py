"""What a designer would want to be told about a table."""

from gcwsim.tables.warnings.checks import find_warnings
from gcwsim.tables.warnings.fault import Kind, TableWarning

__all__ = ["Kind", "TableWarning", "find_warnings"]
