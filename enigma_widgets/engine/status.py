"""How a game of either kind stands."""

from typing import Literal

Status = Literal["playing", "won", "failed", "given up"]
