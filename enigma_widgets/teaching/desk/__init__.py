"""The desk: a view over the functions and files that `enigma assign` and `enigma grade` use."""
