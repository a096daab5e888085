"""The styles of world maps. The module of each style has `frame(scene)` and `draw(scene)`.

Lengths are in the units of the picture's viewBox. A field's `grain` is how many units one of its pixels
spans.
"""
