"""The gate for CI: bounds that rule sets must keep."""
