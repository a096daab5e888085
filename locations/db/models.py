"""The tables as SQLAlchemy models, for a host's foreign keys and joins. The migrations create them."""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    FetchedValue,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

__all__ = ["EdgeRow", "LocationRow", "tables_in"]


class Base(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        datetime: DateTime(timezone=True),
        list[int]: ARRAY(BigInteger),
        dict[str, Any]: JSONB(none_as_null=True),
    }


def _reference(on_delete: str) -> Any:
    return mapped_column(BigInteger, ForeignKey("locations.id", ondelete=on_delete))


def _kept_by_trigger(*column_type: Any) -> Any:
    return mapped_column(*column_type, server_default=FetchedValue(), server_onupdate=FetchedValue())


class LocationRow(Base):
    __tablename__ = "locations"
    __table_args__ = (
        UniqueConstraint(
            "parent_id", "slug", name="locations_slug_unique", postgresql_nulls_not_distinct=True
        ),
        UniqueConstraint("owner_id", "key", name="locations_key_unique"),
        Index("locations_children", "parent_id", "id"),
        Index("locations_secret_numbers", "parent_id", "number", postgresql_where=text("secret")),
        Index("locations_path", "path"),
        Index("locations_address", "address", postgresql_using="hash"),
    )

    id: Mapped[int] = mapped_column(BigInteger, Identity(), primary_key=True)
    parent_id: Mapped[int | None] = _reference("CASCADE")
    slug: Mapped[str]
    address: Mapped[str] = _kept_by_trigger()
    name: Mapped[str] = mapped_column()
    kind: Mapped[str]
    description: Mapped[str] = mapped_column(server_default="")
    number: Mapped[int | None]
    map_x: Mapped[float | None]
    map_y: Mapped[float | None]
    representation_type: Mapped[str | None]
    representation_data: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    generation: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    filled_at: Mapped[datetime | None]
    owner_id: Mapped[int | None] = _reference("SET NULL")
    key: Mapped[str | None]
    edited: Mapped[bool] = mapped_column(server_default=false(), server_onupdate=FetchedValue())
    attributes: Mapped[dict[str, Any]] = mapped_column(server_default="{}")
    secret: Mapped[bool] = mapped_column(server_default=false())
    locked: Mapped[bool] = mapped_column(server_default=false())
    path: Mapped[list[int]] = _kept_by_trigger()
    revision: Mapped[int] = mapped_column(server_default=text("1"), server_onupdate=FetchedValue())
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    updated_at: Mapped[datetime] = mapped_column(server_default=func.now(), server_onupdate=FetchedValue())
    needs_map: Mapped[bool] = mapped_column(server_default=true())
    map_edits: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)


Index(
    "locations_name",
    func.lower(LocationRow.name).label("folded"),
    postgresql_ops={"folded": "text_pattern_ops"},
)


class EdgeRow(Base):
    __tablename__ = "location_edges"
    __table_args__ = (
        Index("location_edges_from", "from_location_id"),
        Index("location_edges_to", "to_location_id"),
        Index("location_edges_owner", "owner_id"),
        Index("location_edges_scope", "scope_id"),
        Index("location_edges_through", "scope_id", postgresql_where=text("through IS NOT NULL")),
    )

    id: Mapped[int] = mapped_column(BigInteger, Identity(), primary_key=True)
    from_location_id: Mapped[int] = _reference("CASCADE")
    to_location_id: Mapped[int] = _reference("CASCADE")
    travel_cost: Mapped[float]
    kind: Mapped[str] = mapped_column(server_default="path")
    distance_m: Mapped[float | None]
    secret: Mapped[bool] = mapped_column(server_default=false())
    closed: Mapped[bool] = mapped_column(server_default=false())
    geometry: Mapped[list[list[int]] | None] = mapped_column(JSONB(none_as_null=True))
    attributes: Mapped[dict[str, Any]] = mapped_column(server_default="{}")
    owner_id: Mapped[int | None] = _reference("CASCADE")
    scope_id: Mapped[int] = _kept_by_trigger(BigInteger)
    through: Mapped[list[int] | None] = _kept_by_trigger()
    as_generated: Mapped[dict[str, Any] | None] = _kept_by_trigger()
    requires: Mapped[str | None]


Table(
    "location_removals",
    Base.metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("owner_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("key", Text),
    Column("name", Text),
    Column("number", Integer),
    Column("map_x", Double),
    Column("map_y", Double),
    Column("from_location_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE")),
    Column("to_location_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE")),
    Index("location_removals_owner", "owner_id"),
    Index("location_removals_from", "from_location_id"),
    Index("location_removals_to", "to_location_id"),
)

Table(
    "location_parties",
    Base.metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("name", Text, nullable=False),
    Column("location_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE"), nullable=False),
    Column("x", Double),
    Column("y", Double),
    Column("keys", ARRAY(Text), nullable=False, server_default="{}"),
    Column("edge_id", BigInteger, ForeignKey("location_edges.id", ondelete="SET NULL")),
    Column("edge_share", Double, nullable=False, server_default=text("0")),
    Index("location_parties_location", "location_id"),
    Index("location_parties_edge", "edge_id", postgresql_where=text("edge_id IS NOT NULL")),
)

Table(
    "location_discoveries",
    Base.metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("party_id", BigInteger, ForeignKey("location_parties.id", ondelete="CASCADE"), nullable=False),
    Column("location_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE"), nullable=False),
    Column("edge_id", BigInteger, ForeignKey("location_edges.id", ondelete="CASCADE")),
    Column("visited", Boolean, nullable=False, server_default=false()),
    Column("secret", Boolean, nullable=False, server_default=false()),
    Column("cells", JSONB),
    UniqueConstraint(
        "location_id",
        "party_id",
        "edge_id",
        name="location_discoveries_unique",
        postgresql_nulls_not_distinct=True,
    ),
    Index(
        "location_discoveries_edge",
        "edge_id",
        "party_id",
        unique=True,
        postgresql_where=text("edge_id IS NOT NULL"),
    ),
    Index("location_discoveries_party", "party_id"),
)

Table(
    "location_images",
    Base.metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("location_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE"), nullable=False),
    Column("sha256", Text, nullable=False),
    Column("pixels_per_cell", Double, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Index("location_images_location", "location_id"),
)

Table(
    "location_tokens",
    Base.metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("hash", LargeBinary, nullable=False),
    Column("root_id", BigInteger, ForeignKey("locations.id", ondelete="CASCADE"), nullable=False),
    Column("party_id", BigInteger, ForeignKey("location_parties.id", ondelete="CASCADE")),
    Column("name", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    UniqueConstraint("hash", name="location_tokens_hash_unique"),
    Index("location_tokens_root", "root_id"),
    Index("location_tokens_party", "party_id"),
)

Table(
    "location_requests",
    Base.metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("status", Integer),
    Column("headers", JSONB),
    Column("body", LargeBinary),
    Index("location_requests_at", "at"),
)

Table(
    "location_changes",
    Base.metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("position", BigInteger),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("actor", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("root_id", BigInteger, nullable=False),
    Column("other_root_ids", ARRAY(BigInteger)),
    Column("undoes", BigInteger),
    Column("origin_id", BigInteger),
    Index("location_changes_feed", "position", postgresql_where=text("position IS NOT NULL")),
    Index("location_changes_root", "root_id", "position"),
    Index("location_changes_across_roots", "position", postgresql_where=text("other_root_ids IS NOT NULL")),
    Index("location_changes_origin", "origin_id", postgresql_where=text("origin_id IS NOT NULL")),
)

Table(
    "location_change_entries",
    Base.metadata,
    Column("change_id", BigInteger, primary_key=True),
    Column("number", BigInteger, Identity(), primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("row_id", BigInteger, nullable=False),
    Column("operation", Text, nullable=False),
    Column("implied", Boolean, nullable=False),
    Column("ids", ARRAY(BigInteger), nullable=False),
    Column("facts", JSONB, nullable=False),
    Column("differences", JSONB),
    Column("old_row", JSONB),
    Index(
        "location_change_entries_deleted",
        "row_id",
        "number",
        postgresql_where=text("table_name = 'locations' AND operation = 'DELETE'"),
    ),
)


def tables_in(schema: str) -> tuple[Table, Table]:
    """`locations` and `location_edges` in another PostgreSQL schema than the default one."""
    metadata, tables = MetaData(), Base.metadata.tables
    return tables["locations"].to_metadata(metadata, schema), tables["location_edges"].to_metadata(
        metadata, schema
    )
