"""The class board: a teacher's live view of a class folder."""
