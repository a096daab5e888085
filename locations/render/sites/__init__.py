"""Pictures of dungeons, towns, battle grids and any other map that is not a world."""
