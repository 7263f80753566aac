"""Turning a want as people write it into plain conditions.

The text is cut into tokens, the tokens into phrases, and the phrases are joined by `and`, `or` and `not`.
The result is plain text, which `conditions.py` then reads, so the reading shown is the one that is used.
"""
