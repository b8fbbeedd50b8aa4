"""Pictures of the verifier machine."""
