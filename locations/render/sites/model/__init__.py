"""A site's stored map, read into the forms that the drawing code uses."""
