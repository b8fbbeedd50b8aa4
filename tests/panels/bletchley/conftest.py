from functools import partial

import pytest

from enigma_widgets.files.resources import CARD_FOLDER
from enigma_widgets.panels import play


@pytest.fixture
def example():
    """Opens a panel on the example cards, whose code is 341."""
    return partial(play, "bletchley", card_files=CARD_FOLDER)


@pytest.fixture
def tape():
    return lambda panel: "{headline} {detail}".format(**panel.view["message"]).strip()
