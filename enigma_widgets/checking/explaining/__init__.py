"""Finds out why an answer is wrong, and puts that into words."""
