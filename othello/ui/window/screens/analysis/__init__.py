"""One game under analysis, with its four tabs; and the review of many games."""
