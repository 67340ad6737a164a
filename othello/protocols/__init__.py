"""Makes any player an engine for other programs, over GTP or the NBoard protocol."""
