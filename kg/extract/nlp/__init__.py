"""Sentences, the pattern language that matches them, and the numbers, dates and qualifiers in them."""
