"""Calls that pages and lessons make, and that are no command."""
