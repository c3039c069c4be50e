import asyncio
import random

import pytest

from tests.rig.databases import contents
from tests.rig.process import running, until
from tests.rig.table import seat

KILLS = {"sqlite": 20, "postgresql": 5}


async def load(rig, sent):
    """Keep the bot busy with a change to one counter, and with one that writes many rows of three tables."""
    while True:
        sent += [
            await rig.send("GM", "ledger study", what="Stealth", hours=0.125, character="Kestrel"),
            await rig.send("GM", "npc add", name=f"band {len(sent)}x", stats="DR 1", count=2),
        ]
        await rig.answered(sent[-1])


@pytest.mark.slow
async def test_after_kill_9_all_that_was_confirmed_is_there_and_nothing_is_half_done(rig, tmp_path, url):
    chance, confirmed, cut_off = random.Random(9), 0, 0
    for _ in range(KILLS[url.partition(":")[0]]):
        sent = []
        async with running(rig, tmp_path, DATABASE_URL=url) as process:
            known = {it.campaign_id for it in (await contents(url))["campaigns"]}
            await seat(rig)
            loads = [asyncio.create_task(load(rig, sent)) for _ in range(4)]
            await until(lambda sent=sent: any(it.number for it in sent))
            await asyncio.sleep(chance.uniform(0, 0.3))
            process.kill()
            for task in loads:
                task.cancel()
            await asyncio.gather(process.wait(), *loads, return_exceptions=True)

        rows = {
            name: [it for it in rows if it.campaign_id not in known] for name, rows in (await contents(url)).items()
        }
        actions = {entry.number: entry.action for entry in rows["journal"]}
        assert list(actions) == list(range(1, len(actions) + 1))
        answered = [it for it in sent if it.messages]
        assert len({it.number for it in answered}) == len(answered)
        for exchange in answered:
            assert actions[exchange.number] == ("ledger study" if "studies" in exchange.text else "npc add")
        studies, bands = (list(actions.values()).count(it) for it in ("ledger study", "npc add"))
        assert sum(page.hours for page in rows["ledger"]) == studies * 0.125
        assert len(rows["characters"]) == 1 + 2 * bands
        assert {it.revision for it in rows["characters"]} == {it.revision for it in rows["sheets"]}
        confirmed, cut_off = confirmed + len(answered), cut_off + len(sent) - len(answered)
    assert confirmed
    assert cut_off, "no kill found the bot at work"
