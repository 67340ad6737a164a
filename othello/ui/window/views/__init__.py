"""Things that screens draw. They hold no rule of the game."""
