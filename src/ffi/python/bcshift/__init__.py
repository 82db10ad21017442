"""Reads LLVM bitcode or assembly of any release from 2.9 to 23 and writes it for any other, without LLVM.

The output means what the input meant, or there is no output. Every function releases the GIL while it works.
"""

from collections.abc import Iterable
from typing import Literal

from bcshift import _native, _results
from bcshift._errors import (
    Error,
    MalformedError,
    NotBitcodeError,
    RefusedError,
    TooLargeError,
    TooNewError,
    UsageError,
)
from bcshift._results import ContainerInfo, Converted, Finding, FunctionInfo, Info, ModuleInfo, Report, Wrapper

__all__ = [
    "ContainerInfo",
    "Converted",
    "Error",
    "Finding",
    "FunctionInfo",
    "Info",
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
    "convert",
    "info",
]
__version__: str = _native.VERSION

_Data = str | bytes | bytearray | memoryview
_Ids = str | Iterable[str]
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
    strict: bool = False,
    deny: _Ids = (),
    allow: _Ids = (),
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
        strict: Refuse rather than drop a hint or keep an intrinsic that the target lacks.
        deny: The ids of rules whose findings are to be refusals.
        allow: The ids of rules whose loss is accepted, though it is refused by default.
        threads: How many a large module may use; by default, one per core. The output does not depend on it.

    Raises:
        RefusedError: The target cannot express the input; its `report` lists every obstacle.
        Error: The input cannot be read, or the arguments are wrong.
    """
    named = {"deny": _listed(deny), "allow": _listed(allow), "wrapper": str(bool(wrapper)).lower()}
    settings = _settings(from_, text, strict, arch=arch, pointers=pointers, threads=threads, **named)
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
    strict: bool = False,
    deny: _Ids = (),
    allow: _Ids = (),
    threads: int | None = None,
) -> Report:
    """Says what `convert` would rewrite, drop and refuse. A refusal raises nothing here."""
    named = {"deny": _listed(deny), "allow": _listed(allow), "wrapper": str(bool(wrapper)).lower()}
    settings = _settings(from_, text, strict, arch=arch, pointers=pointers, threads=threads, **named)
    reference = None if types_from is None else _frozen(types_from)
    container = None if container_from is None else _frozen(container_from)
    return _results.parse_report(_native.check(_frozen(data), str(to), settings, reference, container))


def info(data: _Data, *, from_: str | int | None = None) -> Info:
    """Says which release wrote a file, and what it holds."""
    return _results.parse_info(_native.info(_frozen(data), None if from_ is None else str(from_)))


def _settings(from_: str | int | None, text: bool, strict: bool, **others: str | int | None) -> list[tuple[str, str]]:
    given = [(name, str(value)) for name, value in {"from": from_, **others}.items() if value is not None]
    return [("text", "true" if text else "false"), ("strict", "true" if strict else "false"), *given]


def _listed(ids: _Ids) -> str:
    return ids if isinstance(ids, str) else ",".join(ids)


def _frozen(data: _Data) -> bytes:
    """Copies a buffer that another thread could change once the GIL is released."""
    if isinstance(data, str):
        return data.encode(errors="surrogateescape")
    return data if isinstance(data, bytes) else memoryview(data).tobytes()
