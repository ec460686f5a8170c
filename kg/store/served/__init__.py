"""Work on a store while a server has it open: `store` sends the writes over `channel` to `server`."""
