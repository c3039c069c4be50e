"""The real `hardknocks run`, against the loopback Discord. Every test also fails if the bot breaks one of its rules."""

import pytest
import pytest_asyncio

from tests.rig.databases import postgres_url, sqlite_url, url  # noqa: F401
from tests.rig.loopback import TOKEN, Loopback
from tests.rig.process import running
from tests.rig.table import seat

# A busy machine must fail no test. Those that are about the deadline put it back.
PATIENT = 60


def must_be_clean(rig, folder):
    assert rig.violations == []
    assert not any(TOKEN in log.read_text() for log in folder.glob("*.log"))


@pytest.fixture
async def rig(tmp_path):
    """A Discord for a test that starts its own bots."""
    async with Loopback() as rig:
        rig.deadline = PATIENT
        yield rig
        must_be_clean(rig, tmp_path)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    async with Loopback() as rig, running(rig, folder, LOG_LEVEL="DEBUG") as process:
        rig.folder, rig.process = folder, process
        yield rig


@pytest_asyncio.fixture(loop_scope="module")
async def table(shared):
    """A new campaign on a bot that a module's tests share, since starting one takes seconds."""
    shared.mend()
    shared.deadline = PATIENT
    await seat(shared)
    yield shared
    must_be_clean(shared, shared.folder)
