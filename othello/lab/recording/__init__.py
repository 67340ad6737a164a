"""A search written down as it runs, and what can be asked of the record at any step."""
