"""The ways into Parley from outside: `Store` and `extract_claims` for Python and the commands."""
