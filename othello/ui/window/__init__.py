"""The pygame window. Nothing outside this package imports pygame.

- `kit` is what any window needs, and `views` draw Othello with it. Neither knows a screen.
- `screens` know no other screen. Each is given a `Context` (in `screen`), and asks it for one of
  the `destinations`, each of which names its screen.
- `launch` opens the `display` and runs the one loop, in `app`.
"""
