"""One campaign's rows of a table, as a mapping that remembers what it changed."""

from collections.abc import Callable, Iterator, MutableMapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

import sqlalchemy as sa
from pydantic_core import from_json

from bot.store.plain import from_plain, to_plain

K = TypeVar("K")
V = TypeVar("V")
Row = dict[str, Any]


@dataclass(frozen=True)
class Image:
    """A row as it was before an entry wrote it. None means that it did not exist."""

    table: str
    key: tuple[str | int, ...]
    row: Row | None


class Layout(Generic[K, V]):
    """How a type lies in a table: a field to a column, or whole in one column called `data`."""

    def __init__(self, table: sa.Table, kind: type[V], *, journaled: bool = True) -> None:
        self.table, self.kind, self.journaled = table, kind, journaled
        self.keys = tuple(column.name for column in table.primary_key)[1:]

    def key_of(self, row: Row) -> Any:
        return row[self.keys[0]] if len(self.keys) == 1 else tuple(row[name] for name in self.keys)

    def parts(self, key: Any) -> tuple[Any, ...]:
        return (key,) if len(self.keys) == 1 else key

    def value(self, row: Row) -> V:
        return from_plain(self.kind, row["data"] if "data" in self.table.c else row)

    def row(self, key: Any, value: V) -> Row:
        fields = to_plain(value, self.kind)
        return dict(zip(self.keys, self.parts(key), strict=True)) | (
            {"data": fields} if "data" in self.table.c else fields
        )


class Shelf(MutableMapping[K, V]):
    """Reads its rows when first asked, and builds each value when that is first asked for."""

    def __init__(self, layout: Layout[K, V], fetch: Callable[[sa.Table], str | None]) -> None:
        self.layout = layout
        self._rows: dict[K, Row] = {
            layout.key_of(row): row for row in from_json(fetch(layout.table) or "[]", cache_strings="keys")
        }
        self._values: dict[K, V] = {}
        self._before: dict[K, V | None] = {}

    def __getitem__(self, key: K) -> V:
        if key not in self._values:
            self._values[key] = self.layout.value(self._rows[key])
        return self._values[key]

    def __setitem__(self, key: K, value: V) -> None:
        self._before.setdefault(key, self.get(key))
        self._values[key] = value
        self._rows[key] = self.layout.row(key, value)

    def __delitem__(self, key: K) -> None:
        self._before.setdefault(key, self[key])
        del self._rows[key], self._values[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def where(self, column: str, value: object) -> dict[K, V]:
        """Give the records whose column has a value, without building the others."""
        return {key: self[key] for key, row in self._rows.items() if row[column] == value}

    def restore(self, key: tuple[Any, ...], row: Row | None) -> None:
        """Put a row back as an image shows it."""
        own: Any = key[0] if len(self.layout.keys) == 1 else key
        if row is None:
            self.pop(own, None)
        else:
            self[own] = self.layout.value(row)

    def _changed(self) -> list[K]:
        return [key for key, was in self._before.items() if was != self.get(key)]

    def images(self) -> list[Image]:
        """Give each changed row as it was."""
        layout, was = self.layout, self._before
        rows = ((key, None if (old := was[key]) is None else layout.row(key, old)) for key in self._changed())
        return [Image(layout.table.name, layout.parts(key), row) for key, row in rows]

    def delete_dropped(self, connection: sa.Connection, campaign_id: str) -> None:
        names = ("campaign_id", *self.layout.keys)
        keys = [(campaign_id, *self.layout.parts(key)) for key in self._changed() if key not in self]
        if keys:
            connection.execute(_delete(self.layout.table), [dict(zip(names, key, strict=True)) for key in keys])

    def write_changed(self, connection: sa.Connection, campaign_id: str) -> None:
        if rows := [self._rows[key] | {"campaign_id": campaign_id} for key in self._changed() if key in self]:
            connection.execute(upsert(self.layout.table, connection.dialect.name), rows)


@cache
def _delete(table: sa.Table) -> sa.Delete:
    return sa.delete(table).where(*(column == sa.bindparam(column.name) for column in table.primary_key))


@cache
def upsert(table: sa.Table, dialect: str) -> sa.Insert:
    """Insert a row, or replace the one that has its key."""
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)  # the other one would cost 2 MB
    values = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    statement: sa.Insert = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)
    return statement


def gathered(table: sa.Table, dialect: str) -> sa.ScalarSelect[str]:
    """Select all of a campaign's rows as one JSON value, so that one statement can read many tables."""
    on_sqlite = dialect == "sqlite"
    fields: list[sa.ColumnElement[Any]] = []
    for column in list(table.c)[1:]:
        nested = on_sqlite and isinstance(column.type, sa.JSON)
        fields += [sa.literal_column(f"'{column.name}'"), sa.func.json(column) if nested else column]
    rows: sa.ColumnElement[Any]
    if on_sqlite:
        rows = sa.func.json_group_array(sa.func.json_object(*fields))
    else:
        # In the order of the key, as SQLite gives them. Otherwise a row would move each time that it was updated.
        rows = sa.func.json_agg(sa.func.json_build_object(*fields)).aggregate_order_by(*table.primary_key)
    return sa.select(sa.cast(rows, sa.Text)).where(table.c.campaign_id == sa.bindparam("campaign")).scalar_subquery()
