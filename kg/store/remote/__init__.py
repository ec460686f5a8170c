"""The graph on a SPARQL 1.1 server.

`connection` sends requests, `results` makes sure that an answer is whole, `marker` that the graphs
are this store's, `graph` writes and reads them, and `engine` passes on users' queries.
"""
