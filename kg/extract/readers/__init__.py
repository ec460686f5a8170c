"""The readers, which find what an article says."""
