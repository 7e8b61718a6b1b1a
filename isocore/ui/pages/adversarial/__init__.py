"""The parts of the Adversarial page."""
