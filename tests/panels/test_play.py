import pytest

from enigma_widgets.files.errors import InputError
from enigma_widgets.panels import play


def test_a_game_is_found_whatever_its_case():
    assert play(" Bletchley ").game.status == "playing"


@pytest.mark.parametrize("name", ["chess", "", None, 7, "shared"])
def test_an_unknown_game_names_the_known_ones(name):
    with pytest.raises(InputError, match=r'play\("bletchley"\)'):
        play(name)


def test_an_unknown_option_lists_the_real_ones():
    with pytest.raises(InputError, match=r"no option 'card_file'.*card_files, seed"):
        play("bletchley", card_file="cards")
