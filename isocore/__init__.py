"""See whether, and why, two word-embedding spaces can be aligned.

The names in ``__all__`` and the figures in ``isocore.plots`` are the API. Everything else may change.
"""

import lazy_loader

# __init__.pyi lists the names. Each is loaded when it is first used, so a command starts with only what it needs.
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name != "plots"]
