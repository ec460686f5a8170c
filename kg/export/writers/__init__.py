"""Writers of the export formats. They are handed triples or rows, and know no store."""
