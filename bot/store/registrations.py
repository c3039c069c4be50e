"""Remembering which slash commands Discord has, so that they are sent only when they change."""

import sqlalchemy as sa

from bot.store.shelves import upsert
from bot.store.tables import registrations


def digest_of(connection: sa.Connection, application_id: int) -> str | None:
    """Give the digest of the commands last registered."""
    digest: str | None = connection.scalar(sa.select(registrations.c.digest).filter_by(application_id=application_id))
    return digest


def record(connection: sa.Connection, application_id: int, digest: str) -> None:
    """Note that commands were registered."""
    connection.execute(
        upsert(registrations, connection.dialect.name), {"application_id": application_id, "digest": digest}
    )
