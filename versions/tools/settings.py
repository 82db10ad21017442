#!/usr/bin/env python3
"""Compare versions/tables/settings.toml with the strings in each LLVM release's own library.

    settings.py INSTALLS

Prints each row whose name is missing from a release that is said to act on it, or present in one that is not.
A compiler may compare a short string without storing it, and a name may be another thing's too, so read each line
rather than obey it.
"""

import argparse
import tomllib
from pathlib import Path

from installs import VERSIONS, installed_releases


def contents(install: Path) -> bytes:
    files = sorted((install / "lib").glob("libLLVM-*.so"))[:1] or [install / "bin/llc", install / "bin/opt"]
    return b"".join(file.read_bytes() for file in files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("installs", type=Path)
    rows = tomllib.loads((VERSIONS / "tables/settings.toml").read_text())["settings"]["rows"]
    for release, install in installed_releases(parser.parse_args().installs, oldest="5"):
        library = contents(install)
        acted_on: dict[str, bool] = {}
        for name, holder, _, _, since, *rest in rows:
            until = rest[1] if len(rest) > 1 else "inf"
            if holder != "keyword":
                acted_on[name] = acted_on.get(name, False) or float(since) <= float(release) <= float(until)
        for name, is_expected in acted_on.items():
            if (name.encode() + b"\0" in library) != is_expected:
                print(f"{release}: {name} is {'missing' if is_expected else 'present'}")


if __name__ == "__main__":
    main()
