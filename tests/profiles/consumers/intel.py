"""Build SPIR in both manglings with Intel's offline GPU compiler: intel.py BCSHIFT FILE.bc..."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

OCLOC = ["ocloc", "compile", "-q", "-llvm_input", "-device", "skl", "-options", "-x spir -spir-std=1.2"]


def unresolved(bcshift: str, file: str, target: str) -> set[bytes]:
    """The compiler succeeds though its library lacks a function, and leaves the name in the binary."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([bcshift, "convert", "-q", file, "--to", target, "-o", Path(folder, "spir.bc")], check=True)
        subprocess.run([*OCLOC, "-file", "spir.bc"], cwd=folder, check=True)
        (binary,) = Path(folder).glob("*.bin")
        return set(re.findall(rb"\b_Z\d+\w+", binary.read_bytes()))


def main(bcshift: str, *files: str) -> None:
    for file in files:
        for target in ("spir-1.2", "spir-1.2-khronos"):
            if names := unresolved(bcshift, file, target):
                sys.exit(f"{file} as {target}: unresolved: {b', '.join(sorted(names)).decode()}")
            print(f"Intel: {file} builds as {target}")


if __name__ == "__main__":
    main(*sys.argv[1:])
