"""Loads a student's code and calls it under a guard. Nothing here knows a right result."""
