"""Parley over HTTP: the SPARQL endpoint, the REST facade and the Turtle export. `create_app` is the public API."""

from kg_api.app import create_app

__all__ = ["create_app"]
