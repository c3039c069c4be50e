"""Set Hardknocks up in `.venv`, on a machine that has only Python, and run it or its tests.

python dev.py                 the bot if there is a token, and otherwise the practice table
python dev.py test [options]  the tests, with any options for pytest
python dev.py setup           only install, with the tools for development
python dev.py console         or any other `hardknocks` command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = ("practice", "test", "dev")  # each includes those before it


def install(extra: str) -> None:
    """Install the project with one extra, unless nothing that decides its packages has changed."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(pins + bytes(ROOT)).hexdigest()[:12]
    stamps = [VENV / f"installed-{it}-{digest}" for it in EXTRAS[EXTRAS.index(extra) :]]
    if any(stamp.exists() for stamp in stamps) and PYTHON.exists():
        return
    sys.stderr.write("Setting up .venv, which takes a minute the first time...\n")
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    if subprocess.call([*pip, "-e", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed; pip's reason is above.")
    stamps[0].touch()


def main() -> None:
    """Hand over to pytest or to the bot."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python may be given
        sys.exit("Hardknocks needs Python 3.11 or later.")
    if sys.argv[1:] == ["setup"]:
        install("dev")
        return
    if sys.argv[1:2] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", *sys.argv[2:]]
    else:
        install("practice")
        command = [str(PYTHON), "-m", "bot", *(sys.argv[1:] or ["--database", f"sqlite:///{ROOT / 'practice.db'}"])]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
