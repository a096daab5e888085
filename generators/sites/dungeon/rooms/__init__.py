"""The last stage of a level: its rooms get contents, descriptions, child locations and edges."""
