"""The reader that believes a language model, as far as the text bears it out.

`prompting` makes the questions, `client` and `batch` get their answers, and `reader` reads those. Only the last runs
during extraction, which so stays a pure function of the article and its answers.
"""
