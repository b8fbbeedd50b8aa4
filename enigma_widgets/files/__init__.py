"""Reading text, safe writing, and the kit's own data and wheel. Nothing here knows a game."""
