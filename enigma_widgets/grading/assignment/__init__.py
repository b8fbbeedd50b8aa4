"""What a teacher sets: the settings, the class list and their own exercises."""
