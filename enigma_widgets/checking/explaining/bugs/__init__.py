"""Finds the line at fault, by trying small changes to a harmless copy of the student's code.

What is found here only explains a failure. Passing and marks never rest on it.
"""
