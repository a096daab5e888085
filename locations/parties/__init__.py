"""Parties: where each stands, what it knows, and how it travels."""
