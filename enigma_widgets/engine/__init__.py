"""Rules, files and solvers. Nothing in here prints or knows about notebooks."""
