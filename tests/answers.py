"""Students' answers, for tests."""

from pathlib import Path
from textwrap import dedent

from enigma_widgets.checking.running.loading import load_source


def defined(*sources):
    """The names that this code defines, as if it had been run in a notebook."""
    loaded = load_source("\n".join(dedent(source).strip() for source in sources), Path("mine.py"))
    assert loaded.problems == []
    return loaded.names
