"""The first stage of a level: where its rooms and corridors lie on the grid of tiles."""
