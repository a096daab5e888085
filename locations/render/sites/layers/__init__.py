"""The layers of a site's picture, from the ground up to the light."""
