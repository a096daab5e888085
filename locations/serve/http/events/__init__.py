"""Server-sent events: a listener on the database, a hub that shares reads, and each client's stream."""
