"""Where things are kept: the archive (SQLite) is the record, and the graph (Oxigraph) is its projection."""
