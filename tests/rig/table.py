"""What people do at a table on the loopback Discord."""

import asyncio
import re

from tests.rig.payloads import GUILD


async def seat(rig):
    """Move to a new channel, and start a campaign there with Ana's Kestrel. That takes entries 1 and 2."""
    rig.here = (GUILD, next(rig.ids))
    await rig.command("GM", "campaign start", name="Niyala")
    await rig.command("Ana", "char create", name="Kestrel", stats="Stealth 12; Climbing 12")


async def study(rig, **where):
    """Add an hour to one counter, so that a lost or doubled write shows in the total."""
    return await rig.send("GM", "ledger study", what="Stealth", hours=1, character="Kestrel", **where)


async def hours(rig):
    shown = await rig.command("Ana", "ledger show", skill="Stealth")
    assert "Stealth" in shown.text, shown.text
    return int(found[1]) if (found := re.search(r"(\d+) hours? banked", shown.text)) else 0


async def answers(rig, exchanges):
    return await asyncio.gather(*map(rig.answered, exchanges))
