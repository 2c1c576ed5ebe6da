"""Monte Carlo balance analysis for the wargames Greek Civil War and Algeria.

>>> import gcwsim
>>> rules = gcwsim.load("greece", {"costs.brigade": 3})
>>> run = gcwsim.simulate(rules, games=1000)
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
