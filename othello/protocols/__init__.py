"""Makes any player an engine for other programs, over GTP or the NBoard protocol."""

from othello.protocols.channel import Channel, standard_channel
from othello.protocols.gtp import serve_gtp
from othello.protocols.nboard import serve_nboard

__all__ = ["Channel", "serve_gtp", "serve_nboard", "standard_channel"]
