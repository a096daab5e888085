"""People's edits to a stored map: painted cells, the texts of features, and the edges that follow them."""
