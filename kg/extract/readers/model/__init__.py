"""The reader with a small trained network. docs/model.md tells how it is made.

`selection` picks sentences, `nodes` finds what the network is asked about, and `features` and `pieces` describe it.
`heads` lists the questions, `network` answers them, and the other modules turn the answers into candidates.
"""
