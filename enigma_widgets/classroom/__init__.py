"""What surrounds the lessons: a student's workspace, their progress and their tutor."""
