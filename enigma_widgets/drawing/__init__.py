"""Engine values in, SVG or HTML text out."""
