"""Tools for numpy grids that all generators share: masks and noise."""
