"""What leaves a store or an extraction as a file: RDF, tables, GraphML, and the output of `kg extract`."""
