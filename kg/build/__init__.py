"""Adding articles to a store: `pipeline` runs a build, and `executors` decides where its articles are read."""
