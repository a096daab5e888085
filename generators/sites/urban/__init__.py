"""What towns and districts share: the plan of a settlement, and its blocks, lots and outlines.

Lengths are in five-foot squares, with y southwards.
"""
