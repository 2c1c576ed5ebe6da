"""What a designer would want to be told about a table."""

from gcwsim.tables.warnings.checks import find_warnings, skipped_checks
from gcwsim.tables.warnings.fault import Kind, Skipped, TableWarning

__all__ = ["Kind", "Skipped", "TableWarning", "find_warnings", "skipped_checks"]
