"""One exception for each kind of error. They survive pickling, so they can cross between processes."""

from bcshift._results import Report, parse_report


class Error(Exception):
    """Why there is no output."""

    offset: int | None = None
    """The byte of the input at which reading failed, if it did."""
    line: int | None = None
    """For an error in assembly text, its line, counted from 1."""
    column: int | None = None


class NotBitcodeError(Error):
    """The input is something other than LLVM bitcode or assembly."""


class MalformedError(Error):
    """The input is truncated, corrupted or ill-formed."""


class TooNewError(Error):
    """The input holds something from a release newer than this package knows."""


class TooLargeError(Error):
    """The input exceeds a limit on size or nesting."""


class RefusedError(Error):
    """The target cannot express the input."""

    report: Report
    """Everything that the conversion found, with every obstacle."""


class LinkError(Error):
    """The inputs conflict, or nothing defines a symbol that is to be kept."""


class CompileError(Error):
    """libNVVM cannot be loaded, has rejected the module, or has left a kernel out or a call unresolved."""


class UsageError(Error, ValueError):
    """The arguments name no target, or contradict each other."""


_CLASSES: dict[str, type[Error]] = {
    "not-bitcode": NotBitcodeError,
    "malformed": MalformedError,
    "too-new": TooNewError,
    "too-large": TooLargeError,
    "refused": RefusedError,
    "link": LinkError,
    "compile": CompileError,
    "usage": UsageError,
}


def from_native(
    kind: str, message: str, offset: int | None, place: tuple[int, int] | None, report: str | None
) -> Error:
    """Called by the native module."""
    error = _CLASSES.get(kind, Error)(message)
    error.offset = offset
    if place is not None:
        error.line, error.column = place
    if isinstance(error, RefusedError) and report is not None:
        error.report = parse_report(report)
    return error
