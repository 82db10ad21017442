"""What the tools that question real releases share: the tables of versions/intrinsics/, and calls to try."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

VERSIONS = Path(__file__).resolve().parent.parent
FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f128": "fp128"}
OVERLOAD = re.compile(r"any")


def number(release: str) -> tuple[int, ...]:
    return tuple(map(int, release.split(".")))


RELEASES = sorted((path.stem for path in VERSIONS.glob("intrinsics/[0-9]*.txt")), key=number)


def histories() -> dict[str, dict[str, str]]:
    """The signature of each intrinsic in each release that has it."""
    present: dict[str, str] = {}
    found: dict[str, dict[str, str]] = {}
    for release in RELEASES:
        for line in (VERSIONS / f"intrinsics/{release}.txt").read_text().splitlines():
            name, _, signature = line[1:].partition(" ")
            if signature:
                present[name] = signature
            else:
                del present[name]
        for name, signature in present.items():
            found.setdefault(name, {})[release] = signature
    return found


def patterns(signature: str) -> tuple[list[str], list[str]]:
    """The results and the parameters."""
    results, parameters = signature.removesuffix(")").split("(")
    return [own for own in results.split(",") if own], [own for own in parameters.split(",") if own]


def spelled(pattern: str, has_mmx: bool = False) -> str:
    """A type in LLVM assembly. `KeyError` if the pattern stands for no one type."""
    if vector := re.fullmatch(r"(nx)?v(\d+):(.+)", pattern):
        return f"<{'vscale x ' if vector[1] else ''}{vector[2]} x {spelled(vector[3])}>"
    if pointer := re.fullmatch(r"p(\d+)(?::(.+))?", pattern):
        return f"{spelled(pointer[2] or 'i8')} addrspace({pointer[1]})*"
    if pattern == "mmx":
        return "x86_mmx" if has_mmx else "<1 x i64>"
    return pattern if re.fullmatch(r"i\d+", pattern) else FLOATS[pattern]


@dataclass(frozen=True)
class Call:
    """One overload of an intrinsic. A parameter that has to be a number starts with `#`."""

    intrinsic: str
    overloads: tuple[str, ...]
    results: tuple[str, ...]
    parameters: tuple[str, ...]

    @staticmethod
    def of(intrinsic: str, signature: str, overloads: Iterable[str] = ()) -> "Call":
        chosen = tuple(overloads)
        unused = iter(chosen)

        def filled(pattern: str) -> str:
            mark, bare = ("#", pattern[1:]) if pattern[0] == "#" else ("", pattern)
            if OVERLOAD.match(bare):
                return mark + next(unused)
            if derived := re.fullmatch(r"(=|element|lanes)(\d+)(?::(.+))?", bare):
                shape, colon, element = chosen[int(derived[2])].rpartition(":")
                members = {"=": shape + colon + element, "element": element, "lanes": f"{shape}{colon}{derived[3]}"}
                return mark + members[derived[1]]
            return mark + re.sub(r":(=|element)\d+$", ":i8", bare)

        results, parameters = patterns(signature)
        return Call(intrinsic, chosen, tuple(map(filled, results)), tuple(map(filled, parameters)))

    def function(self, name: str, numbers: dict[int, int], has_mmx: bool = False) -> str:
        """A function that passes on its arguments, or these numbers at their positions, and the declaration."""
        symbol = ".".join([self.intrinsic, *(overload.replace(":", "") for overload in self.overloads)])
        types = [spelled(parameter.lstrip("#"), has_mmx) for parameter in self.parameters]
        results = [spelled(result, has_mmx) for result in self.results]
        result = "{" + ", ".join(results) + "}" if len(results) > 1 else "".join(results) or "void"
        arguments = [f"{ty} {numbers.get(position, f'%a{position}')}" for position, ty in enumerate(types)]
        parameters = [argument for position, argument in enumerate(arguments) if position not in numbers]
        assignment, value = ("%result = ", " %result") if results else ("", "")
        return (
            f"declare {result} @{symbol}({', '.join(types)})\n"
            f"define {result} @{name}({', '.join(parameters)}) nounwind {{\n"
            f"  {assignment}call {result} @{symbol}({', '.join(arguments)})\n"
            f"  ret {result}{value}\n}}\n"
        )


def wrapped(names: Iterable[str]) -> str:
    """The items of a TOML list, inside a row."""
    line = " ".join(f'"{name}",' for name in names)
    return textwrap.fill(line, 120, initial_indent=" " * 8, subsequent_indent=" " * 8, break_on_hyphens=False)
