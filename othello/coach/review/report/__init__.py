"""Reviews written out: as one self-contained HTML page, or as plain text."""
