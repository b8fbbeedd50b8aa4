"""The teacher's widgets."""
