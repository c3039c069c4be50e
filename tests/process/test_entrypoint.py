"""The container's entry point, run without a container."""

import os
import sys
from pathlib import Path

import pytest

from tests.rig.process import ROOT, running, until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="it is a shell script")]
PROGRAM = ("sh", ROOT / "deploy/entrypoint.sh", "run")
PATH = f"{Path(sys.executable).parent}:{os.environ['PATH']}"


async def test_a_stop_reaches_the_bot(rig, tmp_path):
    async with running(rig, tmp_path, PROGRAM, PATH=PATH) as process:
        await rig.command("Ana", "roll", what="3d")
    assert process.returncode == 0
    assert (tmp_path / "bot.log").read_text().endswith("Stopped cleanly.\n")


async def test_a_failure_is_held_back_from_a_restart_until_it_is_stopped(rig, tmp_path):
    async with running(rig, tmp_path, PROGRAM, PATH=PATH) as process:
        await rig.gateway.sessions[0].reset_token()
        await until(lambda: "waits 120 seconds" in (tmp_path / "bot.log").read_text())
        assert process.returncode is None
    assert process.returncode not in (None, 0)
    assert "Traceback" not in (tmp_path / "bot.log").read_text()
