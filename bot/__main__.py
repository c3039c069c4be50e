"""`python -m bot` is `hardknocks`."""

from bot.cli import main

main()
