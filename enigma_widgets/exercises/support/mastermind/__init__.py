"""Cases, judges and pictures for the lessons on Mastermind."""
