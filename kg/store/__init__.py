"""Where things are kept: the archive (SQLite) is the record, and the graph is its projection.

`opening` gives the `local` store, or the `served` one if a server already has the folder open.
"""
