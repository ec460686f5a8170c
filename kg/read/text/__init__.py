"""What all formats share: encodings, line wrapping, dates, headings and language."""
