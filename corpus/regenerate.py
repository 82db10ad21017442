#!/usr/bin/env python3
"""Have each real LLVM release write its folder of the corpus from corpus/sources."""

import argparse
import ctypes
import subprocess
from dataclasses import dataclass
from pathlib import Path

CORPUS = Path(__file__).resolve().parent
SOURCES = CORPUS / "sources"
RELEASES = ["2.9", *(f"3.{minor}" for minor in range(10)), *map(str, range(4, 24))]
CLANG_RELEASES = ["14", "22", "23"]
CLANG = ["--target=x86_64-unknown-linux-gnu", "--no-default-config", "-w", "-c", "-emit-llvm", "-o", "-"]


@dataclass(frozen=True)
class Assembly:
    """The file sources/NAME-SYNTAX.ll, which serves the releases from SYNTAX to `last`."""

    name: str
    syntax: str
    last: str = RELEASES[-1]

    def serves(self, release: str) -> bool:
        return RELEASES.index(self.syntax) <= RELEASES.index(release) <= RELEASES.index(self.last)


ASSEMBLY = [
    Assembly("arithmetic", "2.9"),
    Assembly("atomics", "2.9", "2.9"),
    Assembly("atomics", "3.0"),
    Assembly("exceptions", "2.9", "2.9"),
    Assembly("exceptions", "3.0"),
    Assembly("debug", "2.9", "3.2"),
    Assembly("debug", "3.4", "3.5"),
    Assembly("debug", "3.6", "3.6"),
    Assembly("debug", "3.7"),
    Assembly("addresses", "22"),
    Assembly("enumerators", "7"),
    Assembly("unattached", "3.8", "3.8"),
    Assembly("obstacles", "2.9", "2.9"),
    Assembly("obstacles", "22"),
    *(Assembly(f"recent-{name}", "22") for name in ("atomics", "attributes", "flags", "intrinsics", "pointers")),
]


def run(tools: Path, program: str, *arguments: str, data: bytes = b"") -> bytes:
    command = [str(tools / program), *arguments]
    return subprocess.run(command, input=data, cwd=SOURCES, stdout=subprocess.PIPE, check=True).stdout


def assemble(root: Path, release: str, source: Assembly) -> bytes:
    text = (SOURCES / f"{source.name}-{source.syntax}.ll").read_bytes()
    tools = root / release / "bin"
    # No later release reads what 2.9 writes, but 3.0 still reads its syntax.
    first = "3.0" if source.syntax == "2.9" and release != "2.9" else source.syntax
    bitcode = run(root / first / "bin", "llvm-as", data=text)
    if release == first:
        return bitcode
    if not (tools / "llvm-as").exists():
        return run(tools, "clang", *CLANG, "-Xclang", "-disable-llvm-passes", "-x", "ir", "-", data=bitcode)
    return run(tools, "llvm-as", data=run(tools, "llvm-dis", data=bitcode))


def assemble_verbatim(install: Path, text: bytes) -> bytes:
    """A release without llvm-as is asked through its library, since clang would replace the datalayout."""
    if (install / "bin/llvm-as").exists():
        return run(install / "bin", "llvm-as", data=text)
    llvm = ctypes.CDLL(str(next(install.glob("lib/libLLVM.so*"))))

    def pointer(function: str, *arguments: object) -> ctypes.c_void_p:
        getattr(llvm, function).restype = ctypes.c_void_p
        return ctypes.c_void_p(getattr(llvm, function)(*arguments))

    source = pointer("LLVMCreateMemoryBufferWithMemoryRangeCopy", text, ctypes.c_size_t(len(text)), b"<stdin>")
    module, message = ctypes.c_void_p(), ctypes.c_char_p()
    if llvm.LLVMParseIRInContext(pointer("LLVMContextCreate"), source, ctypes.byref(module), ctypes.byref(message)):
        raise ValueError(message.value)
    bitcode = pointer("LLVMWriteBitcodeToMemoryBuffer", module)
    return ctypes.string_at(pointer("LLVMGetBufferStart", bitcode), llvm.LLVMGetBufferSize(bitcode))


def compile_source(root: Path, release: str, source: Path) -> bytes:
    # Before 16, clang has no option that turns its configuration file off.
    options = [option for option in CLANG if option != "--no-default-config" or int(release) >= 16]
    debug_info = ["-g", "-fdebug-compilation-dir=."]
    return run(root / release / "bin", "clang", *options, "-O2", "-fPIC", *debug_info, source.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the folder that holds RELEASE/bin for each release")
    parser.add_argument("releases", nargs="*", default=RELEASES, help="default: all")
    options = parser.parse_args()
    root = options.root.resolve()
    for release in options.releases:
        files = {source.name: assemble(root, release, source) for source in ASSEMBLY if source.serves(release)}
        if release in CLANG_RELEASES:
            files |= {source.stem: compile_source(root, release, source) for source in sorted(SOURCES.glob("*.c*"))}
        (CORPUS / release).mkdir(exist_ok=True)
        for name, bitcode in files.items():
            (CORPUS / release / f"{name}.bc").write_bytes(bitcode)
        for rare in (CORPUS / "rare").glob(f"*-{release}.ll"):
            rare.with_suffix(".bc").write_bytes(assemble_verbatim(root / release, rare.read_bytes()))


if __name__ == "__main__":
    main()
