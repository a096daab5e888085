"""Outlines and polygons derived from a site's cells."""
