"""What a teacher gets from grading: the mark sheet, the pages and their own gradebook."""
