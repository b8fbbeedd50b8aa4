"""What every panel is built from, so that the games look and behave alike.

A game is a package with an ``open_panel`` function that returns a subclass of ``GamePanel``,
an entry module that calls ``mount`` from mount.js, and style sheets of its own.
"""
