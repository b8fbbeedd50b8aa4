"""The small changes that the search tries."""
