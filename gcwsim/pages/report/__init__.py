"""Pages and summaries made from results, and the gate for CI."""
