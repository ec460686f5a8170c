"""The ways into Parley: `Store` and `extract_claims` for Python and the commands, `web` for the web app."""
