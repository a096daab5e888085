"""Runs generators for the tree: generate, expand, regenerate and the job queue."""
