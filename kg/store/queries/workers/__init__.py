"""Other people's queries run in worker processes, on a snapshot of the graph.

Oxigraph cannot cancel a query, and some queries end the process that runs them. `pool` lends out
workers and stops them at their limits, `worker` is the handle on one, `process` is what runs
inside, and `snapshots` is what they read.
"""
