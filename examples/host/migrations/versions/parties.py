"""Parties, each at a location."""

import sqlalchemy as sa
from alembic import op

revision = "parties"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "parties",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("location_id", sa.BigInteger, sa.ForeignKey("locations.id"), nullable=False),
        sa.Column("hours_travelled", sa.Float, nullable=False),
    )


def downgrade() -> None:
    op.drop_table("parties")
