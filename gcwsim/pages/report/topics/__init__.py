"""A report's topics. Each gives its findings and its section, both from the same facts."""
