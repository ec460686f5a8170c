"""A store that a server has open: `store` sends the writes over `channel` to `server`."""
