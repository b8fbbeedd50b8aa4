"""A copy of the student's functions that can be run with no harm, however it is edited."""
