"""The one exception that users get to read."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause and the cure, in plain text."""
