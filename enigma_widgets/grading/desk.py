"""Where the first release kept Handout. Programs may import it from here."""

from .handouts.handout import Handout, open_handout

__all__ = ["Handout", "open_handout"]
