"""Saved games, each with its party, its home and its clock."""

import sqlalchemy as sa
from alembic import op

revision = "saves"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "saves",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("party_id", sa.BigInteger, nullable=False),
        sa.Column("home_id", sa.BigInteger, sa.ForeignKey("locations.id"), nullable=False),
        sa.Column("hours_played", sa.Float, nullable=False),
    )


def downgrade() -> None:
    op.drop_table("saves")
