"""What is remembered about the player: results, the rating, habits and training."""
