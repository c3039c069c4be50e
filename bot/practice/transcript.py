"""What the bot has sent and edited, as people would see it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from simcord.backend.models import Message
from simcord.components import walk_components

from bot.practice.server import Server

_BUTTON, _MENU = 2, 3


@dataclass(frozen=True)
class Said:
    """One message. `to` is `all`, or the one person who sees it."""

    to: str
    text: str
    buttons: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)


def buttons_of(message: Message) -> list[dict[str, Any]]:
    """List a message's enabled buttons."""
    return [it for it in walk_components(message.components) if it["type"] == _BUTTON and not it.get("disabled")]


def menu_of(message: Message) -> dict[str, Any] | None:
    """Give a message's menu, if it has one."""
    return next((it for it in walk_components(message.components) if it["type"] == _MENU), None)


class Transcript:
    """Watches the simulated Discord. It sends no event for a private message, so its own methods are wrapped."""

    def __init__(self, server: Server) -> None:
        self._backend = backend = server.env.backend
        self._names = {user.id: name for name, user in server.users.items()}
        self._touched: dict[int, tuple[Message, list[str]]] = {}
        self.messages: dict[int, Message] = {}
        self.labels: dict[int, set[str]] = {}
        """Every button that each message has ever had."""
        self.files: dict[str, bytes] = {}
        for method in ("commit_message", "edit_message"):
            setattr(backend, method, self._watched(getattr(backend, method), new=method == "commit_message"))

    def _watched(self, method: Callable[..., Message], *, new: bool) -> Callable[..., Message]:
        def watched(*args: Any, **kwargs: Any) -> Message:
            message = method(*args, **kwargs)
            # simcord counts an edit's mentions as pings, which Discord does not.
            pinged = [self._names.get(it, "someone") for it in message.ping_user_ids] + [
                "everyone"
            ] * message.mention_everyone
            self._touched.setdefault(message.id, (message, pinged if new else []))
            self.messages[message.id] = message
            self.labels.setdefault(message.id, set()).update(it["label"] for it in buttons_of(message))
            return message

        return watched

    def news(self) -> list[Said]:
        """Give the messages that were sent or edited since last asked, and are still there."""
        touched, self._touched = self._touched.values(), {}
        return [
            self._said(it, pings) for it, pings in touched if it.id in self._backend.messages.get(it.channel_id, ())
        ]

    def _said(self, message: Message, pings: list[str]) -> Said:
        parts = [message.content]
        for embed in message.embeds:
            parts += [embed.get("description", ""), embed.get("footer", {}).get("text", "")]
        if menu := menu_of(message):
            parts.append(menu["placeholder"])
        text = re.sub(r"(?<!\\)<([@#])(\d+)>", self._mention, "\n".join(filter(None, parts)))
        to = (
            next((name for it, name in self._names.items() if message.visible_to(it)), "")
            if message.is_ephemeral
            else "all"
        )
        files = {it["filename"]: self._backend.cdn.get(it["url"]) or b"" for it in message.attachments}
        self.files |= files
        return Said(to, text, [it["label"] for it in buttons_of(message)], list(files), pings)

    def _mention(self, match: re.Match[str]) -> str:
        if match[1] == "@":
            return f"@{self._names.get(int(match[2]), 'someone')}"
        channel = self._backend.channels.get(int(match[2]))
        return f"#{channel.name if channel else 'unknown'}"
