"""Text to sentences: the spaCy pipeline, the pattern language, and numbers, dates and quotes."""
