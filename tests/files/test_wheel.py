import subprocess
import sys
from zipfile import ZipFile

from enigma_widgets.files.wheel import own_wheel

REPACK = """
import sys
sys.path.insert(0, "installed")
from enigma_widgets.engine import bletchley
from enigma_widgets.files import resources, wheel
assert "installed" in resources.LESSON_FOLDER.parts
assert (resources.LESSON_FOLDER / "00-start-here.ipynb").is_file()
print(bletchley.standard_table().address(111))
open("again.whl", "wb").write(wheel.own_wheel().data)
"""


def test_pip_installs_the_wheel_and_the_installed_kit_packs_the_same_files(workspace):
    wheel = own_wheel()
    (workspace / wheel.filename).write_bytes(wheel.data)
    install = ["install", "--no-index", "--no-deps", "--no-compile", "--target", "installed"]
    subprocess.run([sys.executable, "-m", "pip", "-q", *install, wheel.filename], check=True)
    said = subprocess.check_output([sys.executable, "-S", "-c", REPACK], text=True)
    assert said.strip() == "(2, 5)"
    assert contents(workspace / "again.whl") == contents(workspace / wheel.filename)


def contents(path):
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("RECORD")]
        return {name: archive.read(name) for name in names}
