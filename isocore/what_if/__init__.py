"""What would help a text: a workbench that scores any setup, the options tried on it, and the result."""
