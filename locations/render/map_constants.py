"""Facts about stored maps that pictures, exports and imports share. This loads no numpy."""

FOOT_M = 0.3048
LARGEST_SQUARE_M = 3.1
"""A map with smaller cells, which are 10 feet at most, is a floor that can be played on."""
UNEXPLORED = "unexplored"
"""The terrain of the cells that a party has not seen."""
