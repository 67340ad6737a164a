"""Why a move was an error: what can be seen on a board, and the rules that name a cause."""
