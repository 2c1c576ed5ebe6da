"""Monte Carlo balance analysis for the wargames Greek Civil War and Algeria."""
