"""A recorded search in words: sentences, summaries, pseudocode and outlines."""
