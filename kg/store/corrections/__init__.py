"""The corrections of a store: their file, the checks on a new one, and the state of each."""
