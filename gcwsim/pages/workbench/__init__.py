"""The workbench: a local page in which to edit the rules and see what that does."""
