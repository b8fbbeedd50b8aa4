"""Cases, judges and pictures for the lessons on the verifier machine."""
