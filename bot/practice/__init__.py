"""The real bot on a simulated server, in the browser or a terminal. Only this package imports simcord."""
