"""SPARQL queries: the engine, what it refuses, and the workers that keep a query within its limits."""
