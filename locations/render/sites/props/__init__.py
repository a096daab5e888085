"""Furniture, plants and other things that stand on a site's squares."""
