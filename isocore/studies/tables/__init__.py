"""A finished study's table, and how each kind is read."""
