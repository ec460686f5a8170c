"""The ways in: `store` and `extraction` for Python and the commands, `web` for the web app."""
