import subprocess
import tarfile
import tempfile
from pathlib import Path


def unpack(package: str, folder: Path) -> Path:
    """Fetches one npm package, and returns the folder of its files."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
    return folder / "package"
