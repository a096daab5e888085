"""Brings locations into the tree from outside: from dumps, from other programs' files and from pictures."""
