"""Where the nodes of a recorded search go in a picture, and in what colours."""
