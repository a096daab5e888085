"""The game's own Alembic history. `locations db upgrade` runs first, and keeps another."""

from alembic import context
from game import Base, open_engine

with open_engine().begin() as connection:
    context.configure(
        connection,
        target_metadata=Base.metadata,
        # Without this, autogenerate would offer to drop the tables of locations-tree.
        include_name=lambda name, kind, _: kind != "table" or name in Base.metadata.tables,
    )
    context.run_migrations()
