"""Getting cards to the right people, inside Discord's deadline and whatever permissions the bot has."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import aiohttp
import discord

from bot.replies.card import Card, Form
from bot.talk import buttons
from bot.talk.host import Interaction
from bot.talk.messages import Payload, People, as_edit, payloads

log = logging.getLogger(__name__)

# Discord allows three seconds for a first response, some of which the network takes.
DEFER_AFTER_SECONDS = 1.8
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)


class Sender:
    """Answers one interaction. If the answer is slow in coming it defers, privately, so a refusal stays private."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.discreet = False
        """The command's options may hold a secret, and anyone can read those on a public reply to it."""
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_soon)

    def _defer_soon(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*UNDELIVERED):
            await self.interaction.response.defer(ephemeral=True, thinking=True)
            self._placeholder = True

    async def stop_clock(self) -> bool:
        """Make sure that no deferral is still to come, and tell whether the first response is still to be made."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return not self.interaction.response.is_done()

    async def private(self, card: Card, people: People) -> None:
        for payload in await payloads(card, people):
            await self._reply(payload, ephemeral=True)

    async def public(self, card: Card, people: People, pings: Sequence[str] = ()) -> bool:
        """Show the channel a card, and tell whether that could be done."""
        messages, source = await payloads(card, people, pings), self.interaction.message
        if card.replaces and source and not source.flags.ephemeral and len(messages) == 1 and await self.stop_clock():
            await self.interaction.response.edit_message(**as_edit(messages[0]))
            return True
        for payload in messages:
            if not self.discreet:
                await self._reply_or_post(payload)
            elif await self._post(payload) is None:
                return False
        return True

    async def _reply_or_post(self, payload: Payload) -> None:
        """Reply in public. If it is too late for that, a plain message still tells the table what happened."""
        try:
            await self._reply(payload, ephemeral=False)
        except UNDELIVERED as error:
            log.warning("Could not reply to an interaction: %s", error)
            if "files" in payload or await self._post(payload) is None:  # a file can be sent only once
                raise

    async def apart(self, card: Card) -> discord.Message | None:
        """Post a card as a message of its own, after the answer."""
        (payload,) = await payloads(card, {})
        if (message := await self._post(payload)) or self.discreet:
            return message
        return await self.interaction.followup.send(**payload, wait=True)

    async def form(self, form: Form) -> bool:
        """Open a form, which Discord allows only as a first response."""
        if in_time := await self.stop_clock():
            await self.interaction.response.send_modal(buttons.modal_of(form))
        return in_time

    async def tidy_buttons(self) -> None:
        """Take a pressed button off its message, if it is good for only one press."""
        source, pressed = self.interaction.message, str(dict(self.interaction.data or {}).get("custom_id"))
        if source and (view := buttons.after_press(source, pressed)) is not None:
            # A private question has done its job, unlike a reply with a journal number under it.
            asked = source.flags.ephemeral and not any(embed.footer for embed in source.embeds)
            edit: Payload = {"content": "Answered.", "embed": None, "view": None} if asked else {"view": view}
            # It is only tidiness: the action refuses a second press in any case.
            with suppress(*UNDELIVERED):
                if await self.stop_clock():
                    await self.interaction.response.edit_message(**edit)

    async def _reply(self, payload: Payload, *, ephemeral: bool) -> None:
        interaction = self.interaction
        if await self.stop_clock():
            await interaction.response.send_message(**payload, ephemeral=ephemeral)
        elif not self._placeholder:
            await interaction.followup.send(**payload, ephemeral=ephemeral)
        elif ephemeral:
            await interaction.edit_original_response(**as_edit(payload))
        else:
            # The private placeholder must be filled first, or the follow-up would take its place and its privacy.
            await interaction.edit_original_response(content="Done.")
            self._placeholder = False
            await interaction.followup.send(**payload)
            with suppress(*UNDELIVERED):
                await interaction.delete_original_response()
        self._placeholder = False

    async def _post(self, payload: Payload) -> discord.Message | None:
        interaction, may = self.interaction, self.interaction.app_permissions
        may_send = (
            may.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else may.send_messages
        )
        if interaction.channel_id is None or (may_send and not may.embed_links):
            return None  # Discord would drop the embed without a word, and post an empty message
        try:
            return await interaction.client.get_partial_messageable(interaction.channel_id).send(**payload)
        except UNDELIVERED as error:
            log.warning("Could not post in channel %s: %s", interaction.channel_id, error)
            return None
