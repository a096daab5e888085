"""The routes under /api/v1. Each parses its input, makes one call and formats the answer."""
