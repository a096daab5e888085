"""What towns and districts share: the plan of a settlement, its geometry, and the painting of its grid.

Lengths are in five-foot squares, and y grows southwards.
"""
