"""Reads LLVM bitcode or assembly of any release from 2.9 to 23 and writes it for any other, without LLVM.

The output means what the input meant, or there is no output. Every function releases the GIL while it works.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from bcshift import _native, _results
from bcshift._errors import (
    CompileError,
    Error,
    LinkError,
    MalformedError,
    NotBitcodeError,
    RefusedError,
    TooLargeError,
    TooNewError,
    UsageError,
)
from bcshift._results import (
    Compiled,
    ContainerInfo,
    Converted,
    Finding,
    FunctionInfo,
    Info,
    ModuleInfo,
    Report,
    Wrapper,
)

__all__ = [
    "CompileError",
    "Compiled",
    "ContainerInfo",
    "Converted",
    "Error",
    "Finding",
    "FunctionInfo",
    "Info",
    "LinkError",
    "MalformedError",
    "ModuleInfo",
    "NotBitcodeError",
    "RefusedError",
    "Report",
    "TooLargeError",
    "TooNewError",
    "UsageError",
    "Wrapper",
    "check",
    "compile",
    "convert",
    "info",
    "link",
]
__version__: str = _native.VERSION

_Data = str | bytes | bytearray | memoryview
_Inputs = Iterable[_Data | os.PathLike[str]] | Mapping[str, _Data]
_Names = str | Iterable[str]
_Pointers = Literal["auto", "typed", "opaque", "uniform"]


def convert(
    data: _Data,
    to: str | int,
    *,
    from_: str | int | None = None,
    text: bool = False,
    arch: str | int | None = None,
    pointers: _Pointers = "auto",
    types_from: _Data | None = None,
    container_from: _Data | None = None,
    wrapper: bool = True,
    keep: _Names = (),
    strict: bool = False,
    deny: _Names = (),
    allow: _Names = (),
    threads: int | None = None,
) -> Converted:
    """Converts bitcode or assembly text.

    Args:
        data: The contents of a file, or assembly text as a string.
        to: A release such as "3.8", "14" or "latest", or a profile such as "nvvm-12.9".
        from_: The release that assembly text was written for; by default, the newest whose syntax fits it.
        text: Write assembly text in the target's syntax, rather than bitcode.
        arch: For an NVVM profile, the architecture that libNVVM will compile for, such as "compute_100".
        pointers: The kind of pointer to write; "uniform" is typed, with signatures that agree across modules.
        types_from: A module with typed pointers, to take pointee types from.
        container_from: For "dxil" or "metallib", a DirectX container or a Metal library to put the new code into.
        wrapper: Whether bitcode gets the wrapper of Darwin or of Android, where its target has one.
        keep: Keep only the definitions of these symbols, and what they reach.
        strict: Refuse rather than drop a hint or keep an intrinsic that the target lacks.
        deny: The ids of rules whose findings are to be refusals.
        allow: The ids of rules whose loss is accepted, though it is refused by default.
        threads: How many a large module may use; by default, one per core. The output does not depend on it.

    Raises:
        RefusedError: The target cannot express the input; its `report` lists every obstacle.
        Error: The input cannot be read, or the arguments are wrong.
    """
    named = {"arch": arch, "pointers": pointers, "wrapper": str(bool(wrapper)).lower(), "threads": threads}
    settings = _settings(from_, text, strict, (keep, deny, allow), **named)
    reference = None if types_from is None else _frozen(types_from)
    container = None if container_from is None else _frozen(container_from)
    output, report = _native.convert(_frozen(data), str(to), settings, reference, container)
    return Converted(data=output, report=_results.parse_report(report))


def check(
    data: _Data,
    to: str | int,
    *,
    from_: str | int | None = None,
    text: bool = False,
    arch: str | int | None = None,
    pointers: _Pointers = "auto",
    types_from: _Data | None = None,
    container_from: _Data | None = None,
    wrapper: bool = True,
    keep: _Names = (),
    strict: bool = False,
    deny: _Names = (),
    allow: _Names = (),
    threads: int | None = None,
) -> Report:
    """Says what `convert` would rewrite, drop and refuse. A refusal raises nothing here."""
    named = {"arch": arch, "pointers": pointers, "wrapper": str(bool(wrapper)).lower(), "threads": threads}
    settings = _settings(from_, text, strict, (keep, deny, allow), **named)
    reference = None if types_from is None else _frozen(types_from)
    container = None if container_from is None else _frozen(container_from)
    return _results.parse_report(_native.check(_frozen(data), str(to), settings, reference, container))


def link(
    inputs: _Inputs,
    to: str | int,
    *,
    from_: str | int | None = None,
    text: bool = False,
    arch: str | int | None = None,
    pointers: _Pointers = "auto",
    types_from: _Data | None = None,
    keep: _Names = (),
    strict: bool = False,
    deny: _Names = (),
    allow: _Names = (),
    threads: int | None = None,
) -> Converted:
    """Joins modules and archives of any releases into one module. The other arguments are those of `convert`.

    Args:
        inputs: The contents of files, `Path` objects, or a mapping from names for messages to contents.
            A string is assembly text, not a path.

    Raises:
        LinkError: Two inputs conflict, or nothing defines a symbol in `keep`.
    """
    settings = _settings(from_, text, strict, (keep, deny, allow), arch=arch, pointers=pointers, threads=threads)
    reference = None if types_from is None else _frozen(types_from)
    output, report = _native.link(_files(inputs), str(to), settings, reference)
    return Converted(data=output, report=_results.parse_report(report))


def compile(
    inputs: _Inputs | _Data | os.PathLike[str],
    arch: str | int,
    *,
    cuda: str | os.PathLike[str] | None = None,
    keep: _Names = (),
    externs: _Names = (),
    nvvm_options: _Names = (),
    from_: str | int | None = None,
    strict: bool = False,
    deny: _Names = (),
    allow: _Names = (),
    threads: int | None = None,
) -> Compiled:
    """Links modules and compiles them to PTX, with the libNVVM and the libdevice of a CUDA toolkit.

    Args:
        inputs: One module, or several as for `link`.
        arch: The GPU to compile for, such as "sm_80".
        cuda: The toolkit's folder; by default, `CUDA_HOME`, or else NVIDIA's wheels in this environment.
        keep: Keep only these kernels, and what they reach.
        externs: Functions that may stay undefined, since the PTX will be linked with others.
        nvvm_options: Further options for libNVVM, such as "-opt=0".

    Raises:
        CompileError: libNVVM is missing or has failed, a kernel is not in the PTX, or a call is unresolved.
    """
    settings = _settings(from_, False, strict, (keep, deny, allow), threads=threads)
    folder = None if cuda is None else os.fspath(cuda)
    lists = (_names(externs), _names(nvvm_options))
    ptx, report, log = _native.compile(_files(inputs), str(arch), folder, settings, lists)
    return Compiled(ptx=ptx, report=_results.parse_report(report), log=log)


def info(data: _Data, *, from_: str | int | None = None) -> Info:
    """Says which release wrote a file, and what it holds."""
    return _results.parse_info(_native.info(_frozen(data), None if from_ is None else str(from_)))


def _settings(
    from_: str | int | None, text: bool, strict: bool, lists: tuple[_Names, ...], **others: str | int | None
) -> list[tuple[str, str]]:
    given = [(name, str(value)) for name, value in {"from": from_, **others}.items() if value is not None]
    joined = zip(["keep", "deny", "allow"], (",".join(_names(names)) for names in lists), strict=True)
    given += [(name, value) for name, value in joined if value]
    return [("text", "true" if text else "false"), ("strict", "true" if strict else "false"), *given]


def _names(names: _Names) -> list[str]:
    return [names] if isinstance(names, str) else [*names]


def _files(inputs: _Inputs | _Data | os.PathLike[str]) -> list[tuple[str, bytes]]:
    if isinstance(inputs, Mapping):
        return [(name, _frozen(data)) for name, data in inputs.items()]
    several = [inputs] if isinstance(inputs, str | bytes | bytearray | memoryview | os.PathLike) else inputs
    return [
        (os.fspath(item), Path(item).read_bytes()) if isinstance(item, os.PathLike) else (f"input {n}", _frozen(item))
        for n, item in enumerate(several, 1)
    ]


def _frozen(data: _Data) -> bytes:
    """Copies a buffer that another thread could change once the GIL is released."""
    if isinstance(data, str):
        return data.encode(errors="surrogateescape")
    return data if isinstance(data, bytes) else memoryview(data).tobytes()
