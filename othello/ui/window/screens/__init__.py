"""The screens of the game itself, and the dialogs that float over them."""
