"""The console in a terminal: with completion for a person, or as JSON for a program."""

import asyncio
import io
import json
import re
import sys
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import rich.console
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text
from simcord import BackendError, SetupError

from bot.practice import typed
from bot.practice.console import DIRECTIVES, Console
from bot.practice.server import PEOPLE, PLACES, simulated
from bot.practice.transcript import Said, buttons_of
from engine.refusal import Refusal

_WELCOME = (
    "Try /help, or /roll what:3d. Tab completes; :as Ana changes who is typing; :press Earn presses; Ctrl+D leaves."
)


async def converse(url: str, folder: Path, *, as_json: bool) -> None:
    """Read lines until they end, and show each one's answer."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    screen = rich.console.Console()
    async with simulated(url) as server:
        console = Console(server)
        interactive = sys.stdin.isatty() and not as_json
        if interactive:
            screen.print(_WELCOME, markup=False, emoji=False, highlight=False)
        async for line in _prompted(console) if interactive else _piped():
            heard = await console.send(line)
            saved = {
                name: _save(folder, name, console.transcript.files[name]) for it in heard.messages for name in it.files
            }
            if as_json:
                sys.stdout.write(f"{json.dumps(asdict(heard))}\n")
                sys.stdout.flush()
            for said in () if as_json else heard.messages:
                screen.print(_panel(said, saved))


def _save(folder: Path, name: str, data: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / name).write_bytes(data)
    return path


def _panel(said: Said, saved: dict[str, Path]) -> Panel:
    extras = [*(f"[{label}]" for label in said.buttons), *(str(saved[name]) for name in said.files)]
    body = rich.console.Group(
        Markdown(said.text.replace("\n", "  \n")), *[Text("  ".join(extras), "cyan")] * bool(extras)
    )
    private = said.to != "all"
    return Panel(
        body,
        title=f"only {said.to}" if private else None,
        title_align="left",
        border_style="dim" if private else "blue",
    )


async def _piped() -> AsyncIterator[str]:
    while line := await asyncio.to_thread(sys.stdin.readline):
        yield line


async def _prompted(console: Console) -> AsyncIterator[str]:
    completer = Completions(console)
    session: PromptSession[str] = PromptSession(completer=completer, complete_while_typing=False)
    while True:
        try:
            line = await session.prompt_async(f"{console.person} in {console.place}> ")
        except (EOFError, KeyboardInterrupt):
            return
        async with completer.busy:
            yield line


class Completions(Completer):
    """Completes commands, options and buttons, and asks the bot's own autocomplete for values."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self.busy = asyncio.Lock()
        """The simulator does one thing at a time."""

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        console, text = self._console, document.text_before_cursor
        labels = dict.fromkeys(it["label"] for message in console.visible()[:10] for it in buttons_of(message))
        lines = [*(f"/{name}" for name in console.commands), *DIRECTIVES] if text.count(" ") < 2 else []
        if " " in text:
            lines += [
                f"{word} {it}" for word, some in ((":as", PEOPLE), (":in", PLACES), (":press", labels)) for it in some
            ]
        yield from (Completion(f"{it} ", -len(text)) for it in lines if it.lower().startswith(text.lower()))
        try:
            command, rest = typed.find_command(console.commands, text)
        except Refusal:
            return
        word = rest.rpartition(" ")[2]
        unused = (it for it in command.parameters if f"{it.display_name}:" not in rest and (rest or text.endswith(" ")))
        yield from (
            Completion(f"{it.display_name}:", -len(word), display_meta=it.description)
            for it in unused
            if it.display_name.startswith(word)
        )

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        text, values = document.text_before_cursor, []
        if text.startswith("/") and (value := re.search(r"(?<=\w:)[^:]*$", text)):
            async with self.busy:
                with suppress(Refusal, SetupError, BackendError):
                    values = [Completion(it, -len(value[0])) for it in await self._console.suggestions(text)]
        others = list(self.get_completions(document, complete_event))
        for completion in others or values:
            yield completion
