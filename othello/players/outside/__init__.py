"""Other programs as players, over GTP or the NBoard protocol."""
