"""Easier versions of an exercise, made from its declaration and judged by running the code."""
