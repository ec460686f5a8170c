"""Names the mistakes in a query, and points at them.

`syntax` explains a query that the parser has refused, and `doubts` warns about one that runs. Neither
decides whether a query runs. Both read its `tokens`, and show the place through `pointing`.
"""
