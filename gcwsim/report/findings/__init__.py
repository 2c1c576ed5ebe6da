"""What a report says first: what was seen, why it matters, what to try, and how sure it is."""
