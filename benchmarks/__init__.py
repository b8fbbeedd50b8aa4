"""Scripts that measure the figures in the manual."""
