"""Wrong solutions that beginners write, with advice: a file for each lesson.

Each exercise has a function of its name. Most are given the exercise's solution, and edit it.
"""
