"""Records a run of a student's code line by line, and lays its loops out as tables."""
