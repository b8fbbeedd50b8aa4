"""An assignment, packed for a platform that grades it elsewhere."""
