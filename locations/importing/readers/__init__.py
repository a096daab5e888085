"""A module for each format. Its `read(source)` checks the file and touches no database."""
