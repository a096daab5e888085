"""Adds rivers, lakes, places and roads to any height map. pipeline.py runs the stages in order."""
