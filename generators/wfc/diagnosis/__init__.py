"""Explains a problem that has no solution, and offers ways to change it."""
