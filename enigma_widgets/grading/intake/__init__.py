"""Finds each student's code in what a teacher has downloaded."""
