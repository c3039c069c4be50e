"""The practice table in a browser, with a sample party."""

import asyncio
import sys
import webbrowser

from simcord import SetupError
from simcord.preview import _markdown

from bot.practice.console import Console
from bot.practice.server import Server, simulated
from bot.signals import on_stop
from engine.refusal import Refusal

SAMPLE_PARTY = """
/campaign start name:Niyala
/npc add name:guard stats:Per 11; DR 1; Brawling 12; Shortsword 11; Baton = Shortsword sw cr count:2
:as Ben
/char create name:Brick stats:PH 13, HT 12; DR 2; Brawling 13; First Aid 11; High Pain Threshold; Fist = Brawling thr cr
:as Ana
/char create name:Kestrel stats:DX 12, IQ 11; Stealth 12; Lockpicking 12; Guns 13; Pistol = Guns 2d pi acc 2 rof 3 rcl 2
"""
HINT = """\
**Welcome to the practice table.** This is the real bot, on a simulated server. You are Ana, who plays Kestrel.
1. Type `/roll`, pick `Climbing`, and send it. Press **Earn**, and then **Advance**.
2. Switch the viewer to **GM**, and try `/damage` with target `Kestrel` and amount `6 cut`.
3. Try `/status`, `/undo` and `/help`, or as the GM `/combat start` with `party, guard`."""


async def lay_table(server: Server) -> None:
    """Seat the sample party, unless the database has a campaign already, and say what to try."""
    console = Console(server)
    if "⚠" in (await console.send("/char list")).messages[0].text:
        for line in SAMPLE_PARTY.splitlines():
            await console.send(line)
    backend, table = server.env.backend, server.channels["table"].id
    for message_id in list(backend.messages[table]):
        backend.delete_message(table, message_id)
    backend.bot_user.name = "Hardknocks"
    backend.create_message(table, backend.bot_user.id, HINT)


async def serve(url: str, port: int, *, open_page: bool) -> None:
    """Serve the table on loopback until it is closed or interrupted."""
    # Discord shows a mention in an embed as a name, and simcord as its id unless told otherwise.
    _markdown._FIELD_POLICIES["embed_description"]["mentions"] = True
    async with simulated(url) as server:
        await lay_table(server)
        viewers = [server.member(name) for name in ("Ana", "GM", "Ben", "Cy", "Dee")]
        try:
            async with server.env.preview(
                server.channels["table"], viewers=viewers, layout="channel", port=port
            ) as page:
                closed = asyncio.ensure_future(page.wait_closed())
                on_stop(closed.cancel)
                sys.stdout.write(f"The practice table is at {page.url}\nPress Ctrl+C to stop.\n")
                sys.stdout.flush()
                if open_page:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await asyncio.wait([closed])
        except (SetupError, OSError) as error:
            raise Refusal(f"The practice table could not be served: {str(error).rstrip('.')}.") from None
