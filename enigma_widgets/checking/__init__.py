"""Runs an answer on an exercise's cases, and says what it found."""
