"""A card as Discord messages: escaped, inside the size limits, and notifying only whom it means to."""

import asyncio
import io
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.replies.card import Card
from bot.replies.markup import clipped, length, to_markdown, to_plain_text, unformatted
from bot.talk.buttons import view_of

Payload = dict[str, Any]
People = Mapping[str, int | None]

_PAGE = 4_000
_MOST_PAGES = 2
_MOST_PINGS = 80
_NOBODY = discord.AllowedMentions.none()


def _pages(lines: Sequence[str], people: People) -> list[str]:
    whole = to_markdown("\n".join(lines), people)
    if length(whole) <= _PAGE:
        return [whole]
    pages = [""]
    for line in lines:
        for piece in _pieces(line, people):
            if length(pages[-1]) + length(piece) >= _PAGE:
                pages.append("")
            pages[-1] += f"{piece}\n"
    return [page.strip("\n") for page in pages if page.strip()]


def _pieces(line: str, people: People) -> list[str]:
    """Break a line that is too long for a page: between its items if it has any, and otherwise anywhere."""
    if length(shown := to_markdown(line, people)) < _PAGE // 2:
        return [shown]
    items = line.split(" · ")
    if len(items) == 1:
        return [to_markdown(piece, people) for piece in textwrap.wrap(unformatted(line), _PAGE // 4)]
    half = len(items) // 2
    return _pieces(" · ".join(items[:half]), people) + _pieces(" · ".join(items[half:]), people)


async def payloads(card: Card, people: People, pings: Sequence[str] = ()) -> list[Payload]:
    """Give the keyword arguments of each message. What does not fit in a couple of them is attached whole."""
    pages, files = _pages(card.lines, people), []
    if len(pages) > _MOST_PAGES:
        files.append(discord.File(io.BytesIO(to_plain_text("\n".join(card.lines)).encode()), "full-reply.txt"))
        pages = [pages[0], f"*…the middle is in the file.*\n{pages[-1]}"]
    embeds = [discord.Embed(description=page, colour=int(card.tone)) for page in pages]
    if card.footer:
        embeds[-1].set_footer(text=card.footer)
    if attachment := card.attachment:
        name, data = await asyncio.to_thread(attachment.make)
        name = re.sub(r"[^\w.-]+", "-", name).lstrip("-.")
        files.append(
            discord.File(io.BytesIO(data), name, description=attachment.alt and clipped(attachment.alt, 1_024))
        )
        if attachment.alt:
            embeds[-1].set_image(url=f"attachment://{name}")
    messages: list[Payload] = [{"embed": embed, "allowed_mentions": _NOBODY} for embed in embeds]
    if view := view_of(card):
        messages[-1]["view"] = view
    if files:
        messages[-1]["files"] = files
    # An embed notifies nobody, so the mentions go above it.
    if called := [discord.Object(it) for member_id in pings[:_MOST_PINGS] if (it := people.get(member_id))]:
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=called)
        messages[-1] |= {"content": " ".join(f"<@{it.id}>" for it in called), "allowed_mentions": mentions}
    return messages


def as_edit(payload: Payload) -> Payload:
    """Turn a message into an edit that replaces all of another."""
    edit = {"content": None, "view": None} | payload
    edit["attachments"] = edit.pop("files", [])
    return edit
