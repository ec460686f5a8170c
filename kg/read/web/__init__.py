"""Fetching pages and feeds for the command line."""
