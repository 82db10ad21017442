"""Measure how many pointer parameters regain their type after a trip through opaque pointers.

Each file must be bitcode with typed pointers that LLVM 14 reads. Folders are searched, and reported one by one.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DEFINITION = re.compile(r"(?ms)^define [^@\n]*@(\"[^\"]*\"|[^(]+)\((.*?) \{\n(.*?)^\}")
POINTER_CAST = re.compile(r"(?m)^  (%\S+) = bitcast .*\* (%\S+) to .*\*(?:,.*)?$")
# The first pointer in a GEP is its base, and the last in a load or a store is its address.
ADDRESS = re.compile(
    r"(?m)= (?:getelementptr|atomicrmw|cmpxchg) .*?\* (%[^\s,]+),|(?:= load|^  store) .*\* (%[^\s,]+)(?:,| [a-z])"
)
STRUCT_SUFFIX = re.compile(r"(%\"?(?:struct|union|class)\.[\w:]+)(?:\.\d+)+")


@dataclass
class Function:
    # The type and the name of each.
    parameters: list[tuple[str, str]]
    body: str


def split_parameters(text: str) -> Iterator[str]:
    """The parameters in what follows a function's opening parenthesis."""
    depth, start = 0, 0
    for position, character in enumerate(text):
        depth += (character in "([{<") - (character in ")]}>")
        if depth < 0 or (depth == 0 and character == ","):
            yield text[start:position].strip()
            start = position + 1
        if depth < 0:
            return


def functions(llvm_dis: Path, file: Path) -> dict[str, Function]:
    text = subprocess.run([llvm_dis, file, "-o", "-"], check=True, capture_output=True, text=True).stdout
    found = {}
    for name, header, body in DEFINITION.findall(STRUCT_SUFFIX.sub(r"\1", text)):
        without_attributes = (re.sub(r" (byval|sret|byref)\(.*\)", "", own) for own in split_parameters(header))
        found[name] = Function([(own[: own.rfind("*") + 1], own.split(" ")[-1]) for own in without_attributes], body)
    return found


def measure(bcshift: Path, llvm_dis: Path, opt: Path | None, file: Path) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        opaque, typed = Path(folder, "opaque.bc"), Path(folder, "typed.bc")
        subprocess.run([bcshift, "convert", file, "--to", "17", "-o", opaque], check=True, capture_output=True)
        if opt:
            subprocess.run([opt, "-passes=instcombine<no-verify-fixpoint>", opaque, "-o", opaque], check=True)
        subprocess.run([bcshift, "convert", opaque, "--to", "14", "-o", typed], check=True, capture_output=True)
        originals, results = functions(llvm_dis, file), functions(llvm_dis, typed)
    counts = Counter[str]()
    for name, original in originals.items():
        casts = POINTER_CAST.findall(original.body)
        direct = {gep or access for gep, access in ADDRESS.findall(original.body)}
        dereferenced = direct | {source for cast, source in casts if cast in direct}
        counts["casts before"] += len(casts)
        counts["casts after"] += len(POINTER_CAST.findall(results[name].body))
        for (before, parameter), (after, _) in zip(original.parameters, results[name].parameters, strict=True):
            groups = {"all": True, "dereferenced": parameter in dereferenced, "without a cast": parameter in direct}
            for group in (group for group, is_member in groups.items() if is_member and before):
                counts[group] += 1
                counts[f"{group} regained"] += before == after
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bcshift", type=Path, default=Path("target/release/bcshift"))
    parser.add_argument("--llvm-dis", type=Path, default=Path("llvm-dis-14"))
    parser.add_argument("--opt", type=Path, help="a recent opt, to simplify the opaque form as its clang would")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--goal", type=float, default=0.8, help="fail below this share of dereferenced parameters")
    parser.add_argument("paths", type=Path, nargs="+")
    args = parser.parse_args()
    missed = False
    for path in args.paths:
        files = sorted(path.rglob("*.bc"))[:: args.every] if path.is_dir() else [path]
        counts = sum((measure(args.bcshift, args.llvm_dis, args.opt, file) for file in files), Counter[str]())
        print(f"{path}: {len(files)} files, {counts['casts before']} pointer casts became {counts['casts after']}")
        for group in ("all", "dereferenced", "without a cast"):
            regained = counts[f"{group} regained"]
            print(f"  {group}: {regained} of {counts[group]}, {regained / max(counts[group], 1):.1%}")
        missed |= counts["dereferenced regained"] < args.goal * max(counts["dereferenced"], 1)
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
