import pytest

from enigma_widgets.panels import play


class Player:
    """Plays a panel by the actions that its buttons send."""

    def __init__(self, **options):
        self.panel = play("mastermind", **options)
        self.act = self.panel.act

    @property
    def view(self):
        return self.panel.view

    @property
    def game(self):
        return self.panel.game

    @property
    def tape(self):
        return "{headline} {detail}".format(**self.view["message"]).strip()

    def type(self, digits):
        for digit in digits:
            self.act("press", digit=digit)

    def guess(self, *guesses):
        for guess in guesses:
            self.type(guess)
            self.act("enter")


@pytest.fixture
def ready():
    """Opens a panel."""
    return Player


@pytest.fixture
def started():
    """Opens a panel and presses Start."""

    def start(**options):
        player = Player(**options)
        player.act("start")
        return player

    return start
