#!/usr/bin/env python3
"""Generate versions/intrinsics/ from each LLVM release's own tables.

    intrinsics.py INSTALLS [RELEASE...]

INSTALLS holds one folder per release, named after it. A folder with bin/llvm-tblgen is read through
its Intrinsics.td; one that has only lib/libLLVM.so is asked for the table compiled into it. Without
RELEASE, every release in versions/ is generated. docs/adding-a-release.md explains the notation.
"""

import argparse
import ctypes
import re
import struct
import subprocess
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

VERSIONS = Path(__file__).resolve().parent.parent
Table = dict[str, str]
IMMEDIATE = "#"
# Its tables still say `mmx`, and mean a vector.
FIRST_WITHOUT_MMX = 20

VALUE_TYPES = {
    "iAny": "anyint",
    "fAny": "anyfloat",
    "vAny": "anyvector",
    "Any": "any",
    "x86mmx": "mmx",
    "x86amx": "amx",
    "MetadataVT": "metadata",
    "token": "token",
    "externref": "p10:{}",
    "funcref": "p20:i8",
    "aarch64svcount": "target",
    "OtherVT": "{}",
    "isVoid": "...",
}
ENCODED_TYPES = {"1": "i1", "2": "i8", "3": "i16", "4": "i32", "5": "i64", "6": "f16", "7": "f32", "8": "f64"}


@dataclass
class Record:
    """One `def` as llvm-tblgen prints it."""

    classes: list[str]
    fields: dict[str, str]


def signature(results: list[str], parameters: list[str]) -> str:
    return f"{','.join(results)}({','.join(parameters)})"


def value_type(name: str) -> str:
    if vector := re.fullmatch(r"((?:nx)?v\d+)(\w+)", name):
        return f"{vector[1]}:{value_type(vector[2])}"
    return name if re.fullmatch(r"(i|f|bf|ppcf)\d+", name) else VALUE_TYPES.get(name, "_")


def described(name: str, records: dict[str, Record]) -> str:
    """The notation for an LLVMType record, or for a bare value type."""
    record = records[name]
    if "VT" not in record.fields:
        return value_type(name)
    kind, fields = record.classes[-1], record.fields
    inner = described(fields["ElTy"], records) if "ElTy" in fields else ""
    if "LLVMMatchType" in record.classes:
        number = fields["Number"]
        if not inner and "Sig" in fields:  # From 17 on, the element shows only in the encoded signature.
            inner = ENCODED_TYPES.get(fields["Sig"].strip("[]").split(", ")[-1], "_")
        return {
            "LLVMMatchType": f"={number}",
            "LLVMVectorElementType": f"element{number}",
            "LLVMVectorSameWidth": f"lanes{number}:{inner}",
            "LLVMScalarOrSameVectorWidth": f"lanes{number}:{inner}",
            "LLVMPointerTo": f"p:={number}",
            "LLVMPointerToElt": f"p:element{number}",
            "LLVMAnyPointerToElt": f"anyptr:element{number}",
            "LLVMVectorOfPointersToElt": f"lanes{number}:p0:element{number}",
            "LLVMVectorOfAnyPointersToElt": f"anyptrs:element{number}",
        }.get(kind, "_")
    if fields["VT"] in ("iPTRAny", "pAny"):
        return "anyptr" if inner in ("", "i8") or inner.startswith("any") else f"anyptr:{inner}"
    if fields["VT"] == "iPTR":
        # From 17 on, a space other than 0 shows only in the encoded signature, after a code that varies by release.
        space = fields.get("AddrSpace") or "".join(re.findall(r", (\d+)", fields.get("Sig", ""))) or "0"
        return f"p{space}:{inner}" if inner else f"p{space}"
    return value_type(fields["VT"])


def from_tablegen(install: Path) -> Table:
    include = install / "include"
    command: list[str | Path] = [install / "bin/llvm-tblgen", "-I", include, next(include.rglob("Intrinsics.td"))]
    printed = subprocess.check_output(command, encoding="latin-1")
    records = {
        name: Record(classes.split(), dict(re.findall(r"(?m)^  \S+ (\w+) = (.*);$", body)))
        for name, classes, body in re.findall(r"(?ms)^def (\S+) \{(?:\s*//)?([^\n]*)\n(.*?)^\}", printed)
    }

    def types(listed: str) -> list[str]:
        return [described(name, records) for name in re.findall(r"[\w.]+", listed)]

    # Up to LLVM 10 a property counts parameters from 0. Since then 0 is the result.
    first_parameter = int("RetIndex" in records)

    def parameters(record: Record) -> list[str]:
        properties = [records[name] for name in re.findall(r"[\w.]+", record.fields.get("IntrProperties", ""))]
        immediates = {int(own.fields["ArgNo"]) for own in properties if "ImmArg" in own.classes}
        numbered = enumerate(types(record.fields["ParamTypes"]), first_parameter)
        return [IMMEDIATE * (number in immediates) + pattern for number, pattern in numbered]

    table = {}
    for name, record in records.items():
        if "Intrinsic" in record.classes:
            spelled = record.fields["LLVMName"].strip('"') or "llvm." + name.removeprefix("int_").replace("_", ".")
            results = [result for result in types(record.fields["RetTypes"]) if result != "..."]
            table[spelled] = signature(results, parameters(record))
    return table


# LLVM 23's IITDescriptor kinds. A later release may renumber them: its delta then shows every signature as changed.
PLAIN_DESCRIPTORS = dict(enumerate(["", "...", "mmx", "token", "metadata", "f16", "bf16", "f32", "f64", "f128"]))
PLAIN_DESCRIPTORS |= {14: "amx", 15: "ppcf128", 16: "target", 17: "target", 18: "target"}
OVERLOAD_KINDS = {
    0x01: "anyint",
    0x02: "anyfloat",
    0x23: "anyptr",
    0x10: "anyvector",
    0x11: "anyvector",
    0x12: "anyvector",
}


def decoded(descriptors: Iterator[tuple[int, int, int]]) -> str:
    kind, number, scalable = next(descriptors)
    match kind:
        case 10:
            return f"i{number}"
        case 11:
            return f"{'nx' if scalable else ''}v{number}:{decoded(descriptors)}"
        case 12:
            return f"p{number}"
        case 13:
            return ",".join(decoded(descriptors) for _ in range(number))
        case 19:
            return OVERLOAD_KINDS.get(number >> 8, "any")
        case 20:
            return f"={number & 0xFF}"
        case 24:
            return f"lanes{number & 0xFF}:{decoded(descriptors)}"
        case 25:
            return f"element{number & 0xFF}"
        case 29:
            return f"anyptrs:element{number >> 16}"
    return PLAIN_DESCRIPTORS.get(kind, "_")


def from_library(install: Path) -> Table:
    path = next(install.glob("lib/libLLVM.so*"))
    llvm = ctypes.CDLL(str(path))
    describe = llvm["_ZN4llvm9Intrinsic28getIntrinsicInfoTableEntriesEjRNS_15SmallVectorImplINS0_13IITDescriptorEEE"]
    table = {}
    for name in set(re.findall(rb"(?<=\0)llvm\.[\w.]+(?=\0)", path.read_bytes())):
        number = llvm.LLVMLookupIntrinsicID(name, ctypes.c_size_t(len(name)))
        if (
            not number
            or llvm.LLVMLookupIntrinsicID(name.rpartition(b".")[0], ctypes.c_size_t(name.rfind(b"."))) == number
        ):
            continue
        storage, result = ctypes.create_string_buffer(12 * 1024), ctypes.create_string_buffer(64)
        vector = ctypes.create_string_buffer(struct.pack("PII", ctypes.addressof(storage), 0, 1024))
        describe(result, number, vector)
        variadic, count = struct.unpack_from("?3xI", result)
        descriptors = struct.iter_unpack("IIB3x", storage.raw)
        results = decoded(descriptors)
        table[name.decode()] = signature([results], [decoded(descriptors) for _ in range(count + variadic)])
    return table


def without_pointees(written: str) -> str:
    """Opaque pointers took the pointee out of the tables; that alone changes no signature."""
    return re.sub(r"\b(p\d+|anyptr):[^,()]+", r"\1", written)


def with_inherited_immediates(own: Table, parent: Table) -> Table:
    """The compiled table does not say which parameters are immediates. Unchanged signatures keep their parent's."""
    marked = {name: without_pointees(written) for name, written in parent.items()}
    return own | {name: written for name, written in marked.items() if own.get(name) == written.replace(IMMEDIATE, "")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("installs", type=Path)
    parser.add_argument("releases", nargs="*")
    arguments = parser.parse_args()
    numbered = [path.stem for path in VERSIONS.glob("*.toml") if "dialect" not in tomllib.loads(path.read_text())]
    table: Table = {}
    for release in sorted(numbered, key=lambda name: [int(part) for part in name.split(".")]):
        delta = VERSIONS / "intrinsics" / f"{release}.txt"
        if release in arguments.releases or not arguments.releases:
            install = arguments.installs / release
            has_tablegen = (install / "bin/llvm-tblgen").exists()
            own = from_tablegen(install) if has_tablegen else from_library(install)
            if float(release) >= FIRST_WITHOUT_MMX:
                own = {name: written.replace("mmx", "v1:i64") for name, written in own.items()}
            if not has_tablegen:
                own = with_inherited_immediates(own, table)
            lines = [f"-{name}\n" for name in sorted(table.keys() - own.keys())]
            for name, written in sorted(own.items()):
                if name not in table or written not in (table[name], without_pointees(table[name])):
                    lines.append(f"+{name} {written}\n")
            delta.write_text("".join(lines))
            print(f"{release}: {len(own)} intrinsics, {len(lines)} changes")
        for line in delta.read_text().splitlines():
            if line.startswith("-"):
                del table[line[1:]]
            else:
                name, written = line[1:].split()
                table[name] = written


if __name__ == "__main__":
    main()
