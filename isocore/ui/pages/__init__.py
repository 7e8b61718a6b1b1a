"""The parts of one page each, under the name that it has in ``pages/``."""
