"""The two interfaces. Neither holds a rule of the game or of turn-taking."""
