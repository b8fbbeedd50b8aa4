"""Learn Python and computational thinking through code-breaking games."""
