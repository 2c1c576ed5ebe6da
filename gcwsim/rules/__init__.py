"""Rules files: extending, overriding, validating, and where each value comes from."""
