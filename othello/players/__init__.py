"""A name such as `hard` or `alphabeta:depth=6` becomes something that moves."""
