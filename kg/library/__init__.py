"""Puts the stages together. The command line, the web app and Python callers all come through here."""
