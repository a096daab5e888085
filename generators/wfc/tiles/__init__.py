"""Tile sets: their file formats, how they are loaded and checked, and the form that the solver uses."""
