"""Where a game is played: the protocol, the simulator backend, and what a game plugs in."""
