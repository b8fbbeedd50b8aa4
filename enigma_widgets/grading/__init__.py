"""Graded assignments: handouts out, submissions in, marks out."""
