"""Cases, judges and pictures that the lessons' declarations use."""
