"""Measure the real process on the loopback Discord, beside a no-op bot, and print the figures as a table."""

import argparse
import asyncio
import json
import os
import platform
import random
import subprocess
import sys
import time
import timeit
import venv
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import campaigns
from engine.dice.notation import parse
from engine.dice.odds import odds
from tests.rig import process as rig_process
from tests.rig.loopback import Exchange, Loopback
from tests.rig.payloads import GUILD
from tests.rig.process import ROOT

Probe = Callable[[], Awaitable[Exchange]]
NO_CAMPAIGN = (GUILD, 1)
LAPS, EACH = 20, 30
# The rate limit is on, so that its cost is counted, but out of reach.
running = partial(rig_process.running, RATE_LIMIT="1000000")


def report(measure: str, figure: str, target: str, met: bool | None = None) -> None:
    """Print one row."""
    print(f"| {measure} | {figure} | {target} | {'' if met is None else 'met' if met else '**missed**'} |", flush=True)


async def medians(probes: dict[str, Probe]) -> dict[str, float]:
    """Give each probe's median milliseconds. They take turns, so that the machine's moods fall on all alike."""
    times: dict[str, list[float]] = {name: [] for name in probes}
    for lap in range(LAPS + 1):
        for name, probe in probes.items():
            for _ in range(EACH):
                exchange = await probe()
                assert "⚠" not in exchange.text, exchange.text
                assert "went wrong" not in exchange.text, exchange.text
                await asyncio.sleep(0.002)  # so that one answer's tail does not delay the next
                times[name] += [(exchange.seconds or 0) * 1e3] * bool(lap)
    return {name: median(found) for name, found in times.items()}


async def seat(rig: Loopback) -> None:
    """Start a campaign with a party of four, one of whom has 200 skills, and six NPCs."""
    await rig.command("GM", "campaign start", name="Bench")
    await rig.command("GM", "npc add", name="guard", stats=campaigns.STATS, count=6)
    for person in ("Ana", "Ben", "Cy", "Dee"):
        await rig.command(person, "char create", name=f"{person}'s hero", stats=campaigns.STATS)
    await rig.command("Ben", "char set", stats="; ".join(f"Craft {n}x IQ/A [2]" for n in range(196)))


def megabytes(pid: int) -> float:
    """Read a process's resident memory."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


async def wound(rig: Loopback) -> Exchange:
    """Deal a Major wound, with its knockdown roll, and then heal it unmeasured."""
    dealt = await rig.command("GM", "damage", target="Cy's hero", amount="1d+5 cr")
    await rig.command("GM", "condition", target="Cy's hero", set="Unharmed", clear="unconscious, stunned, shock")
    await asyncio.sleep(0.002)
    return dealt


async def latency(folder: Path) -> None:
    """Compare single commands with the floor, and send 200 at once."""
    (floor_folder := folder / "floor").mkdir()
    no_op = (sys.executable, str(ROOT / "benchmarks" / "floor.py"))
    async with Loopback() as bare, running(bare, floor_folder, no_op), Loopback() as rig, running(rig, folder):
        await seat(rig)
        probes: dict[str, tuple[Probe, float]] = {
            "`/roll 3d` outside a campaign": (lambda: rig.command("Ana", "roll", what="3d", place=NO_CAMPAIGN), 1.3),
            "A skill roll, journal included": (lambda: rig.command("Ana", "roll", what="Stealth -2"), 6),
            "`/damage`": (lambda: wound(rig), 9),
            "Autocomplete on a 200-skill sheet": (lambda: rig.command("Ben", "roll", what="cra", focus="what"), 4),
        }
        found = await medians(
            {"floor": lambda: bare.command("Ana", "noop")} | {name: it for name, (it, _) in probes.items()}
        )
        report("The floor: a no-op command", f"{found['floor']:.2f} ms", "")
        for name, (_, most) in probes.items():
            ratio = found[name] / found["floor"]
            report(name, f"{found[name]:.2f} ms, {ratio:.2f}×", f"at most {most}×", ratio <= most)
        start = time.perf_counter()
        burst = [await rig.send("Ana", "roll", what="Stealth -2") for _ in range(200)]
        await asyncio.gather(*map(rig.answered, burst))
        seconds = time.perf_counter() - start
        report(
            "200 skill rolls at once, the last answer",
            f"{seconds:.2f} s",
            "within 3 s",
            seconds <= 3 and not rig.violations,
        )


async def memory(folder: Path) -> None:
    """Watch the process over 20,000 mixed commands from its first start, and then as it loads what is seldom used."""
    async with Loopback() as rig, running(rig, folder) as process:
        await seat(rig)
        mix: list[Probe] = [
            lambda: rig.command("Ana", "roll", what=f"{random.randint(1, 9)}d+{random.randint(1, 9_999)}"),
            lambda: rig.command("Ana", "roll", what="Stealth -2"),
            lambda: rig.command("Ben", "roll", what="Craft 7x"),
            lambda: rig.command("GM", "damage", target="guard1", amount="2"),
            lambda: rig.command("Ana", "ledger show"),
            lambda: rig.command("Dee", "char set", stats=f"Per {random.randint(8, 16)}"),
            lambda: rig.command("Ben", "roll", what="cra", focus="what"),
        ]
        sizes = []
        for count in range(1, 20_001):
            await mix[count % len(mix)]()
            sizes += [megabytes(process.pid)] if count % 5_000 == 0 else []
        figure = ", ".join(f"{size:.1f}" for size in sizes)
        met = sizes[-1] <= 100 and sizes[-1] - sizes[-2] < 1
        report("Memory after 5, 10, 15 and 20 thousand commands", f"{figure} MB", "at most 100 MB, not growing", met)
        for _ in range(20):
            await rig.command("Ana", "odds", what="3d")
        await rig.command("Ana", "char import", file=(ROOT / "tests/engine/samples/ok.gcs").read_bytes())
        await rig.command("Ana", "roll", what="Stelth")
        size = megabytes(process.pid)
        report("The same, after 20 charts, an import and a typo", f"{size:.1f} MB", "at most 100 MB", size <= 100)


async def scale(folder: Path) -> None:
    """Compare a million entries with a tenth of that, going from campaign to campaign at random."""
    await campaigns.play_one(folder / "one.db")
    for count in (100, 1_000):
        (folder / str(count)).mkdir()
        campaigns.multiply(folder / "one.db", folder / str(count) / "game.db", count)

    def probes(rig: Loopback, count: int) -> dict[str, Probe]:
        def somewhere(person: str, name: str, **values: str) -> Awaitable[Exchange]:
            return rig.command(person, name, place=campaigns.place_of(random.randrange(count)), **values)

        return {
            f"a skill roll {count}": lambda: somewhere("Ana", "roll", what="Stealth -2"),
            f"`/history` {count}": lambda: somewhere("Ana", "history"),
            f"`/undo` {count}": lambda: somewhere("GM", "undo"),
        }

    async with Loopback() as few, running(few, folder / "100"), Loopback() as many, running(many, folder / "1000"):
        for rig, count in ((few, 100), (many, 1_000)):
            for number in range(count):
                await rig.command("Ana", "status", place=campaigns.place_of(number))
        found = await medians(probes(few, 100) | probes(many, 1_000))
    for name in ("a skill roll", "`/history`", "`/undo`"):
        small, large = found[f"{name} 100"], found[f"{name} 1000"]
        figure = f"{large:.2f} against {small:.2f} ms, {large / small:.2f}×"
        report(f"1,000 campaigns against 100: {name}", figure, "at most 1.3×", large / small <= 1.3)


async def dice(folder: Path) -> None:
    """Compare with d20, installed in an environment of its own, and time the odds of 100d6."""

    def timed(python: Path | str, subject: str) -> dict[str, float]:
        command = [str(python), str(ROOT / "benchmarks" / "dice.py"), subject]
        return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(ROOT)}))

    venv.create(folder, with_pip=True)
    await asyncio.to_thread(
        subprocess.run, [folder / "bin/python", "-m", "pip", "install", "d20==1.1.2"], check=True, capture_output=True
    )
    turns = [(timed(sys.executable, "hardknocks"), timed(folder / "bin/python", "d20")) for _ in range(5)]
    ours, theirs = ({kind: min(it[kind] for it in side) for kind in side[0]} for side in zip(*turns, strict=True))
    for kind, least in (("repeated", 2), ("new", 1)):
        ratio = theirs[kind] / ours[kind]
        figure = f"{ours[kind]:.1f} against {theirs[kind]:.1f} µs, {ratio:.2f}× as fast"
        report(f"Parse, roll and format {kind} expressions, against d20", figure, f"at least {least}×", ratio >= least)
    milliseconds = median(timeit.repeat(lambda: odds(parse("100d6").term).chances(), number=1, repeat=20)) * 1e3
    report("The exact odds of `100d6`", f"{milliseconds:.1f} ms", "under 50 ms", milliseconds < 50)


def main() -> None:
    """Run the parts that were asked for, or all."""
    parts = {part.__name__: part for part in (latency, dice, scale, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Figure | Target | |\n|---|---|---|---|")
    for part in [parts[only]] if only else parts.values():
        with TemporaryDirectory(prefix="hardknocks-bench-") as folder:
            asyncio.run(part(Path(folder)))


main()
