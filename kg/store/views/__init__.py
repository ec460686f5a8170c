"""What pages, REST and exports read from a store, as records. Nothing here writes."""
