"""Figures of the studies' tables."""
