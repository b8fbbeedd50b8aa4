"""A plain web host with no special headers, and a built site made ready for Playwright."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple


class Host(NamedTuple):
    folder: Path
    origin: str
    sent: list[tuple[str, int]]  # each reply's path, and the bytes of its file


@contextmanager
def serving(folder: Path) -> Iterator[Host]:
    sent: list[tuple[str, int]] = []

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments, directory=str(folder))

        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            path = Path(self.translate_path(self.path))
            file = path / "index.html" if path.is_dir() else path
            sent.append((self.path, file.stat().st_size if code == 200 else 0))

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128  # with the usual 5, a page's burst of requests stalls

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(folder, f"http://127.0.0.1:{server.server_port}", sent)
        finally:
            server.shutdown()


def expose_app(site: Path, *, every_cell: bool = False) -> None:
    """Lets a script reach JupyterLab, and perhaps keeps cells that are off screen in the page."""
    path = site / "jupyter-lite.json"
    settings = json.loads(path.read_text())
    page = settings["jupyter-config-data"]
    page["exposeAppInBrowser"] = True
    if every_cell:
        tracker = "@jupyterlab/notebook-extension:tracker"
        page["settingsOverrides"][tracker] = {"windowingMode": "none"}
    path.write_text(json.dumps(settings))
