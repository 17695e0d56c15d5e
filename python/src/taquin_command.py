"""The taquin command. It stands outside the package, so that it starts without importing NumPy."""

import os
import signal
import sys

ENGINE = os.path.join(
    os.path.dirname(os.path.abspath(__file__)),
    "taquin",
    "taquin.exe" if sys.platform == "win32" else "taquin",
)


def main() -> None:
    """Run the engine with this process's arguments."""
    if sys.platform == "win32":  # which cannot replace a process
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the engine's to answer
        sys.exit(subprocess.call([ENGINE, *sys.argv[1:]]))
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, which would be inherited
        os.execv(ENGINE, ["taquin", *sys.argv[1:]])
