"""Cards, address tables and puzzles, as they are stored."""
