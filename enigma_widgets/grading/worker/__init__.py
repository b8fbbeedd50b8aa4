"""What runs beside a student's code. Nothing in here knows the seed or a right result."""
