import pytest

from enigma_widgets.files.errors import FileFormatError
from enigma_widgets.files.text import decode


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_is_believed_only_if_most_of_it_looks_like_digits(encoding):
    assert decode("1,2жж".encode(encoding), "a.txt") == "1,2жж"
    with pytest.raises(FileFormatError, match="not a plain text file"):
        decode("1,жж".encode(encoding), "a.txt")
