"""Puts the engine into the wheel, and gives the wheel its version and its platform.

By default Go builds the engine for this machine. A release has built it already, and sets:

    TAQUIN_BINARY    the engine
    TAQUIN_PLATFORM  its system and processor, as Go names them: linux/amd64
    TAQUIN_VERSION   the release's version
    TAQUIN_LICENSES  a folder with the licences of the engine's modules
"""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

REPOSITORY = Path(__file__).resolve().parent.parent

# The engine links no C library, so one wheel serves glibc and musl. Go needs macOS 12.
TAGS = {
    "linux/amd64": "manylinux_2_17_x86_64.manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def version() -> str:
    """Return the release's version, or else the last tag's, in the form of PEP 440."""
    if release := os.environ.get("TAQUIN_VERSION"):
        return release.replace("-SNAPSHOT-", "+snapshot.")
    describe = ["git", "describe", "--tags", "--long", "--match=v[0-9]*"]
    try:
        found = subprocess.check_output(describe, cwd=REPOSITORY, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return "0.dev0"
    tag, later, commit = found.decode().strip().removeprefix("v").rsplit("-", 2)
    return tag if later == "0" else f"{tag}+{later}.{commit}"


def build_engine(binary: Path) -> None:
    """Compile the engine for this machine."""
    go = shutil.which("go")
    if go is None:
        raise RuntimeError("building taquin needs Go on the PATH; a wheel of a release needs none")
    environment = os.environ | {"CGO_ENABLED": "0", "GOOS": "", "GOARCH": ""}
    command = [go, "build", "-trimpath", "-ldflags=-s -w", "-o", str(binary), "./cmd/taquin"]
    subprocess.run(command, cwd=REPOSITORY, env=environment, check=True)


def own_tag() -> str:
    """Return the platform tag of this machine."""
    if sys.platform == "darwin":  # sysconfig gives the oldest system that Python was built for
        return f"macosx_12_0_{platform.machine()}"
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


class Version(MetadataHookInterface):
    """Sets the version."""

    def update(self, metadata: dict[str, Any]) -> None:
        """Fill in the dynamic field."""
        metadata["version"] = version()


class Engine(BuildHookInterface[Any]):
    """Adds the engine and the licences."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Get the engine. An editable install has it beside the source."""
        self.scratch = tempfile.TemporaryDirectory()
        target = os.environ.get("TAQUIN_PLATFORM", sys.platform)
        name = "taquin.exe" if target.startswith("win") else "taquin"
        editable = version == "editable"
        binary = Path(self.root, "src/taquin", name) if editable else Path(self.scratch.name, name)
        if built := os.environ.get("TAQUIN_BINARY"):
            shutil.copyfile(built, binary)
            binary.chmod(0o755)
        else:
            build_engine(binary)
        if not editable:
            build_data["force_include"][str(binary)] = f"taquin/{name}"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{TAGS.get(target) or own_tag()}"
        build_data["extra_metadata"][str(REPOSITORY / "LICENSE")] = "LICENSE"
        if licences := os.environ.get("TAQUIN_LICENSES"):
            build_data["extra_metadata"][licences] = "licenses"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Remove the engine's copy."""
        self.scratch.cleanup()
