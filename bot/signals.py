"""Being told to stop."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress


def on_stop(callback: Callable[[], object]) -> None:
    """Call back on Ctrl+C or SIGTERM, however often they come."""
    for name in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels the task instead
            asyncio.get_running_loop().add_signal_handler(name, callback)
