"""One reader for each format. Each makes drafts, and is imported only when a file needs it."""
