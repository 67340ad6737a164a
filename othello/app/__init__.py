"""What both interfaces share. Nothing here draws or reads input.

Start with `controller`, which takes the turns of one game with the help of `engine_seat` and
`history`. `actions` has all that a player can ask of it, and `services` outlive any game.

- The user's own: `settings`, `keys` and `profiles`.
- Before a game: `characters`, `setup`, `match`, `new_game` and `editor`.
- Beside the board: `assistance`, `analysis`, `heat`, `messages`, `commentary` and `switchboard`.
- At the end: `summary` and `scorecard`.
- Other games: `library`, `archive`, `explorer_query` and `export`.
- Beneath it all: `thinking` follows a search, and `storage` keeps the files.
"""
