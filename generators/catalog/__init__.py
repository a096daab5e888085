"""Game content as typed records loaded from TOML: location kinds, biomes, themes, props and building uses.

Each module here defines one section's record, and `data/` holds the built-in entries. Nothing imports numpy.
"""
