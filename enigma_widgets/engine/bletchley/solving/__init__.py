"""Which codes are possible, what to ask next, par, and new puzzles."""
