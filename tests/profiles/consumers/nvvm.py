"""Compile the CUDA kernels of corpus/gpu with a real libNVVM, and check the PTX. It needs no GPU.

libNVVM reports success for much that it has ignored, so each kernel has instructions that its PTX must contain.
"""

import argparse
import ctypes
import re
import subprocess
import sys
from pathlib import Path

REQUIRED = {
    "kernels": {
        "scale": [r"abs\.f32"],
        "block_sum": [r"(bar|barrier)\.sync", r"st\.shared"],
        "filter": [r"ld\.const"],
        "histogram": [r"(atom|red)\S*\.add\.f32"],
        "structs": [r"st\.global"],
        "library_call": [r"ex2\.approx"],
    },
    "features": {
        "bounded": [r"\.maxntid 256", r"\.minnctapersm 2"],
        "warp": [r"shfl\.sync\.bfly", r"vote\.sync\.ballot", r"bar\.warp\.sync"],
        "barriers": [r"red\.popc", r"red\.or", r"red\.and", r"barrier\.sync"],
        "ordered": [r"atom\S*\.cas", r"membar|fence", r"(atom|red)\S*\.inc", r"(atom|red)\S*\.add\.f64"],
        "narrow": [r"atom\S*\.cas", r"(atom|red)\S*\.cta\S*\.add"],
        "assembly": [r"%laneid", r"add\.f32"],
        "math": [r"sqrt\.rn"],
        "integers": [r"brev|clz"],
    },
}


def compile_to_ptx(toolkit: Path, bitcode: bytes, options: list[str]) -> str:
    library = ctypes.CDLL(str(min(toolkit.rglob("libnvvm.so*"))))
    program = ctypes.c_void_p()

    def text_of(part: str) -> str:
        size = ctypes.c_size_t()
        library[f"nvvmGet{part}Size"](program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value + 1)
        library[f"nvvmGet{part}"](program, text)
        return text.value.decode(errors="replace")

    add_lazily = getattr(library, "nvvmLazyAddModuleToProgram", library.nvvmAddModuleToProgram)
    libdevice = next(toolkit.rglob("libdevice.10.bc")).read_bytes()
    failed = (
        library.nvvmCreateProgram(ctypes.byref(program))
        or library.nvvmAddModuleToProgram(program, bitcode, ctypes.c_size_t(len(bitcode)), b"kernels")
        or add_lazily(program, libdevice, ctypes.c_size_t(len(libdevice)), b"libdevice")
        or library.nvvmCompileProgram(
            program, len(options), (ctypes.c_char_p * len(options))(*map(str.encode, options))
        )
    )
    if failed:
        sys.exit(text_of("ProgramLog"))
    return text_of("CompiledResult")


def faults(ptx: str, kernels: dict[str, list[str]], has_lines: bool) -> list[str]:
    found = [f"a call to nothing: {line}" for line in re.findall(r"(?m)^\.extern \.func.*", ptx)]
    if has_lines and ".loc" not in ptx.split():
        found.append("no line info")
    if re.search(r"(?m)^\.target .*debug", ptx):
        found.append("marked as debug, which ptxas does not optimize")
    for kernel, patterns in kernels.items():
        entry = re.search(rf"(?ms)\.entry {kernel}\(.*?^}}", ptx)
        found += [f"{kernel} lacks {pattern}" for pattern in patterns if not entry or not re.search(pattern, entry[0])]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bcshift")
    parser.add_argument("toolkit", type=Path, help="a folder with libnvvm.so and libdevice.10.bc somewhere in it")
    parser.add_argument("version", help="of the toolkit, such as 12.9")
    parser.add_argument("arch", help="such as compute_75")
    parser.add_argument("out", type=Path, help="a folder for the bitcode and the PTX")
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for file in args.files:
        output = args.out / f"{file.stem}-{args.version}-{args.arch}.bc"
        target = ["--to", f"nvvm-{args.version}", "--arch", args.arch]
        subprocess.run([args.bcshift, "convert", file, *target, "-o", output], check=True)
        has_lines = file.stem.endswith("g") and tuple(map(int, args.version.split("."))) >= (11, 2)
        options = [f"-arch={args.arch}", *["-generate-line-info"] * has_lines]
        ptx = compile_to_ptx(args.toolkit, output.read_bytes(), options)
        output.with_suffix(".ptx").write_text(ptx)
        if found := faults(ptx, REQUIRED[file.name.split("-")[0]], has_lines):
            sys.exit(f"{output}: {'; '.join(found)}")
        print(f"libNVVM {args.version}, {args.arch}: {file} is complete")


if __name__ == "__main__":
    main()
