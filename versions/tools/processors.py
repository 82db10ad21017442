#!/usr/bin/env python3
"""Generate versions/processors/ from each LLVM release's own back ends.

    processors.py INSTALLS

INSTALLS holds one folder per release, named after it, with its headers and libraries. `c++` compiles subtargets.cpp
against each. A release without headers is asked through those of the release before it, and one that is missing, or
that lacks a back end, is left out. docs/adding-a-release.md explains the notation.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from installs import VERSIONS, installed_releases

BACK_ENDS = {
    "aarch64": "aarch64-linux-gnu",
    "amdgcn": "amdgcn-amd-amdhsa",
    "arm": "arm-linux-gnueabi",
    "avr": "avr",
    "bpf": "bpfel",
    "hexagon": "hexagon",
    "loongarch": "loongarch64",
    "mips": "mips-linux-gnu",
    "nvptx": "nvptx64-nvidia-cuda",
    "powerpc": "powerpc64-linux-gnu",
    "riscv": "riscv64",
    "sparc": "sparc",
    "systemz": "s390x-linux-gnu",
    "wasm": "wasm32",
    "x86": "x86_64-linux-gnu",
}
Bits = dict[str, frozenset[str]]


def compile_probe(install: Path, headers: Path, program: Path, extra_words: int) -> None:
    """`extra_words` widens the set of features, for headers that are older than the library."""
    overlay = program.parent / "include"
    for header in headers.glob("llvm/*/SubtargetFeature.h"):
        copy = overlay / header.relative_to(headers)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(header.read_text().replace("MAX_SUBTARGET_WORDS = ", f"MAX_SUBTARGET_WORDS = {extra_words} + "))
    libraries = sorted((install / "lib").glob("libLLVM-*.so"))[:1] or sorted((install / "lib").glob("libLLVM*.a"))
    command = ["c++", "-std=c++17", "-w", "-fno-rtti", "-include", "cstdint", "-include", "limits"]
    command += [f"-I{overlay}", f"-I{headers}"]
    command += [str(Path(__file__).with_name("subtargets.cpp")), "-o", str(program), f"-Wl,-rpath,{install / 'lib'}"]
    command += ["-Wl,--start-group", *map(str, libraries), "-Wl,--end-group"]
    has_new_strings = any(b"__cxx11" in library.read_bytes() for library in libraries)
    command.append(f"-D_GLIBCXX_USE_CXX11_ABI={int(has_new_strings)}")
    # The parts of the libraries that the probe never reaches want zlib and a terminal.
    subprocess.run([*command, "-Wl,--unresolved-symbols=ignore-all", "-no-pie", "-Wl,-z,lazy"], check=True)


def ask(program: Path, triple: str) -> Bits:
    def run(names: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run([program, triple], input=" ".join(names), capture_output=True, text=True, check=True)

    processors, _, features = run([]).stderr.partition("Available features")
    name = re.compile(r"^  (\S+) +- ", re.MULTILINE)
    names = name.findall(processors) + [f"+{feature}" for feature in name.findall(features)]
    return {words[0]: frozenset(words[1:]) for words in map(str.split, run(names).stdout.splitlines())}


def ask_all(install: Path, headers: Path) -> dict[str, Bits]:
    for extra_words in range(3):
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "probe")
            compile_probe(install, headers, program, extra_words)
            found = {back_end: bits for back_end, triple in BACK_ENDS.items() if (bits := ask(program, triple))}
        # No two features have the same bits, unless some bits are out of sight.
        features = [[own for name, own in bits.items() if name.startswith("+")] for bits in found.values()]
        if all(len(set(sets)) == len(sets) for sets in features):
            return found
    sys.exit(f"{install}: the headers do not fit the library")


def lines(bits: Bits) -> set[str]:
    """Each name, with the fewest features that imply all that it has."""
    features = {name: own for name, own in bits.items() if name.startswith("+")}

    def line(name: str) -> str:
        implied = [other for other, own in features.items() if other != name and own <= bits[name]]
        direct = [one for one in implied if not any(features[one] < features[other] for other in implied)]
        return " ".join([name, *sorted(feature[1:] for feature in direct)])

    return set(map(line, bits))


def table(by_release: dict[str, set[str]]) -> str:
    """Each line once for each run of releases that have it."""
    releases = list(by_release)
    sections: dict[tuple[int, int], list[str]] = defaultdict(list)
    for line in set().union(*by_release.values()):
        is_in = [line in by_release[release] for release in releases]
        for has_it, run in groupby(range(len(releases)), is_in.__getitem__):
            positions = list(run)
            if has_it:
                sections[positions[0], positions[-1]].append(line)
    return "".join(
        f"[{releases[first]} {releases[last]}]\n" + "".join(f"{line}\n" for line in sorted(own))
        for (first, last), own in sorted(sections.items())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("installs", type=Path)
    found: dict[str, dict[str, set[str]]] = defaultdict(dict)
    headers = Path()
    for release, install in installed_releases(parser.parse_args().installs, oldest="3.8"):
        print(release, file=sys.stderr)
        headers = install / "include" if (install / "include/llvm").is_dir() else headers
        for back_end, bits in ask_all(install, headers).items():
            found[back_end][release] = lines(bits)
    for back_end, by_release in found.items():
        (VERSIONS / "processors" / f"{back_end}.txt").write_text(table(by_release))


if __name__ == "__main__":
    main()
