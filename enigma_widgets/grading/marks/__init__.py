"""From what a worker saw to a student's marks."""
