"""Strategies, and the search for the best guess."""
