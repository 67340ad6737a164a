"""What both interfaces share. Nothing here draws or reads input.

Start with `controller`, which takes the turns of one game with the help of `engine_seat` and
`history`. `actions` has all that a player can ask of it, and `services` outlive any game.

- Before a game: `settings`, `keys`, `setup`, `match`, `new_game` and `editor`.
- Beside the board: `assistance`, `analysis`, `heat` and `messages`; at the end, `summary`.
- Other games: `library`, `archive` and `export`.
- Beneath it all: `thinking` follows a search, and `storage` keeps the files.
"""
