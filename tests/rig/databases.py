"""Throw-away databases of both kinds. HARDKNOCKS_TEST_POSTGRES names a server on which tests may make their own."""

import os
import secrets
import subprocess
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from bot.store.database import Access, Database
from bot.store.tables import metadata, registrations

SERVER = os.environ.get("HARDKNOCKS_TEST_POSTGRES")


def psql(url, statement):
    subprocess.run(["psql", "-X", "-q", "-v", "ON_ERROR_STOP=1", "-c", statement, url], check=True, capture_output=True)


@contextmanager
def new_postgres(copy_of=None):
    if not SERVER:
        pytest.skip("HARDKNOCKS_TEST_POSTGRES names no server")
    name = f"hardknocks_test_{secrets.token_hex(6)}"
    psql(SERVER, f"CREATE DATABASE {name} TEMPLATE {sa.make_url(copy_of).database if copy_of else 'template0'}")
    try:
        yield sa.make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        psql(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url():
    with new_postgres() as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'game.db'}"


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


async def contents(url):
    """Read every campaign's rows, by table."""

    def read(connection):
        tables = (it for it in metadata.sorted_tables if it is not registrations)
        return {it.name: connection.execute(it.select().order_by(*it.primary_key)).all() for it in tables}

    database = Database(url)
    try:
        return await database.run(Access.SNAPSHOT, read)
    finally:
        await database.close()
