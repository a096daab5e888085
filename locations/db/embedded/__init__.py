"""The private PostgreSQL server that runs when no database is named."""

from locations.db.embedded.cluster import Cluster

__all__ = ["Cluster"]
