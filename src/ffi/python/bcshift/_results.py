"""The results, and how they are made from the native module's JSON. Releases are strings, such as "3.8" or "14"."""

import json
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Result = TypeVar("_Result", bound="DataclassInstance")


@dataclass(frozen=True, kw_only=True)
class Finding:
    """All occurrences of one construct that met one fate."""

    id: str
    """The rule that found it, as `deny`, `allow` and `bcshift explain` name it."""
    outcome: Literal["refused", "kept", "dropped", "rewritten"]
    construct: str
    count: int
    place: str | None
    """The first function or other global that has it. None means the module as a whole."""
    since: str | None
    """The oldest release that has it, if that is newer than the target."""
    until: str | None
    """The newest release that has it, if that is older than the target."""
    if_allowed: str | None = None
    """For a refusal that `allow` can lift, what the output then is."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """Everything that a conversion rewrote, dropped, kept with a warning or refused."""

    source: str
    """The newest release that may have written the input."""
    oldest_source: str | None = None
    """For assembly text whose release was not given, the oldest whose syntax fits it."""
    target: str
    findings: tuple[Finding, ...]
    """The gravest outcome comes first."""

    @property
    def is_refused(self) -> bool:
        """Whether the target cannot express the input."""
        return any(finding.outcome == "refused" for finding in self.findings)

    @property
    def is_unchanged(self) -> bool:
        """Whether the target holds the input as it is, with only its encoding changed."""
        return not self.findings


@dataclass(frozen=True, kw_only=True)
class Converted:
    """The file for the target, and what it took to get there."""

    data: bytes = field(repr=False)
    report: Report

    def __bytes__(self) -> bytes:
        return self.data


@dataclass(frozen=True, kw_only=True)
class Compiled:
    """PTX, what it took to get the module to libNVVM, and libNVVM's warnings."""

    ptx: str = field(repr=False)
    report: Report
    log: str


@dataclass(frozen=True, kw_only=True)
class Wrapper:
    """The header that Darwin and Android put before bitcode. The other kind's fields are None."""

    kind: Literal["darwin", "android"]
    cpu_type: int | None = None
    header_version: int | None = None
    target_api: int | None = None
    compiler_version: int | None = None
    optimization_level: int | None = None


@dataclass(frozen=True, kw_only=True)
class ModuleInfo:
    """A description of one module."""

    member: str | None
    """The name of the archive's member that it is in."""
    is_embedded: bool
    """Whether it is in a section of a native object."""
    is_index: bool
    """Whether it is a ThinLTO index, which describes other modules and is itself empty."""
    is_text: bool
    """Whether it is assembly text. Its releases are then those whose syntax fits it."""
    producer: str | None
    """What the file says wrote it. Files from before LLVM 3.8 do not say."""
    oldest_release: str
    """The oldest release that may have written it."""
    newest_release: str
    triple: str
    datalayout: str
    source_filename: str
    typed_pointers: bool
    has_debug_info: bool
    has_summary: bool
    functions: int
    """Functions with a body."""
    declarations: int
    variables: int
    aliases: int
    instructions: int
    metadata_nodes: int


@dataclass(frozen=True, kw_only=True)
class FunctionInfo:
    """A function that a Metal library offers."""

    name: str
    kind: str
    """Such as "kernel", "vertex" or "fragment"."""
    air_version: str
    language_version: str


@dataclass(frozen=True, kw_only=True)
class ContainerInfo:
    """What a Metal library or a DirectX container says about itself. The other kind's fields are None or empty."""

    kind: Literal["metallib", "dxil"]
    format: str | None = None
    library_type: str | None = None
    platform: str | None = None
    oldest_os: str | None = None
    functions: tuple[FunctionInfo, ...] = ()
    shader_model: str | None = None
    is_signed: bool | None = None
    parts: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Info:
    """A description of a bitcode file, or of the bitcode in an archive or an object."""

    wrapper: Wrapper | None
    modules: tuple[ModuleInfo, ...]
    container: ContainerInfo | None = None


def _build(result: type[_Result], values: dict[str, Any], **nested: object) -> _Result:
    """Takes only the values that the class has a field for: a key in the JSON is not yet a promise in Python."""
    names = {field.name for field in fields(result)}
    return result(**{name: value for name, value in (values | nested).items() if name in names})


def parse_report(text: str) -> Report:
    report = json.loads(text)
    return _build(Report, report, findings=tuple(_build(Finding, finding) for finding in report["findings"]))


def parse_info(text: str) -> Info:
    info = json.loads(text)
    wrapper = info["wrapper"] and _build(Wrapper, info["wrapper"])
    modules = tuple(_build(ModuleInfo, module) for module in info["modules"])
    container = _parse_container(info["container"]) if "container" in info else None
    return _build(Info, info, wrapper=wrapper, modules=modules, container=container)


def _parse_container(container: dict[str, Any]) -> ContainerInfo:
    functions = tuple(_build(FunctionInfo, function) for function in container.get("functions", ()))
    return _build(ContainerInfo, container, functions=functions, parts=tuple(container.get("parts", ())))
