"""The styles of world maps. The module of each style has `frame(sheet)` and `draw(sheet)`."""
