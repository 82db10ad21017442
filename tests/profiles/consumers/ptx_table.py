"""Check each row of versions/ptx/intrinsics.txt from end to end. It needs no GPU.

A function that calls the row's intrinsic goes through LLVM 22's back end, and through `bcshift compile`. Both must give
the same instructions, with the same arguments and results in the same places.
"""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "versions" / "tools"))
import ptx  # noqa: E402

# What only moves a value between kinds of register, in which two back ends may differ.
GLUE = re.compile(r"(mov|setp|selp|and|cvt\.[us]\d+\.[us]\d+)\b(?!.*%(?!(r|rs|rd|f|fd|p|h|hh)\d)[a-z])")
REGISTER = re.compile(r"%(?:r|rs|rd|f|fd|p|h|hh)\d+\b|\bt\d+\b")
MACHINES = {30: "60", 90: "90a", 100: "100a", 103: "103a", 120: "120a"}


def calls_by_machine(toolkit: tuple[int, ...]) -> Iterator[tuple[tuple[str, int], ptx.Call]]:
    """A call for each row that LLVM 22 and the toolkit have, with a machine and a module that it can go in."""
    forms = defaultdict(list)
    for name, signature, release in reversed([*ptx.signatures()]):
        if float(release) <= float(ptx.JUDGE):
            forms[name].append([*ptx.overloads_of(name, signature)])
    for line in ptx.TABLE.read_text().splitlines():
        if line.startswith("#"):
            continue
        name, conditions, constraints, _, capability, first_toolkit, _ = line.split(" ", 6)
        if tuple(map(int, first_toolkit.split("."))) > toolkit:
            continue
        types = {int(n): ty for n, ty in re.findall(r"(\d+):(\w+)", conditions)}
        values = {int(n): int(value) for n, value in re.findall(r"(\d+)=(\d+)", conditions)}
        for generation, call in ((n, call) for n, form in enumerate(forms[name]) for call in form):
            count = sum(1 if ty[0] == "#" else len(ptx.carriers(ty)) for ty in call.results + call.parameters)
            has_types = all(call.parameters[n].replace(":", "") == ty for n, ty in types.items())
            if count == len(constraints) - 1 and has_types:
                printed = 128 if name.startswith(("applypriority", "setmaxnreg")) else 1
                immediates = [(n, values.get(n, printed)) for n, ty in enumerate(call.parameters) if ty[0] == "#"]
                # Volta took away the shuffles and votes that have no mask.
                is_unmasked = re.match(r"(shfl|vote)\b", name) and "sync" not in name
                # LLVM has Blackwell's own forms of `mma` only for the GPUs that run them at full speed.
                least = 120 if name.startswith("mma.") and int(capability) >= 100 else max(90, int(capability))
                machine = MACHINES[30 if is_unmasked else least]
                yield (machine, generation), replace(call, immediates=tuple(immediates))
                break


def instructions(body: str) -> list[str]:
    """Those that do the work, with each register replaced by the arguments and results that it is connected to."""
    groups: dict[str, set[str]] = {}
    for kind in ("in", "out"):
        for n, register in enumerate(re.findall(rf"// {kind} (%\w+)", body)):
            groups.setdefault(register, set()).add(f"{kind}{n}")
    text = re.sub(r"//.*|\.reg [^;]*;|(?<!\S)[{}](?!\S)", "", body)
    statements = [" ".join(own.split()) for own in text.split(";") if own.strip()]
    for _ in range(4):
        for statement in filter(GLUE.match, statements):
            connected = set().union(*(groups.get(register, set()) for register in REGISTER.findall(statement)))
            groups.update({register: connected for register in REGISTER.findall(statement)})
    named = (
        REGISTER.sub(lambda own: "+".join(sorted(groups.get(own[0], "_"))), own)
        for own in statements
        if not GLUE.match(own)
    )
    return [
        re.sub(r"0x[0-9a-f]+U?", lambda own: str(int(own[0].rstrip("U"), 16)), own).replace(", ", ",") for own in named
    ]


def functions(text: str) -> dict[int, list[str]]:
    found = re.findall(r"(?ms)^\.visible \.func f(\d+)\(\s*\)[^{;]*^\{(.*?)^\tret;", text)
    return {int(number): instructions(body) for number, body in found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bcshift")
    parser.add_argument("llc", help="of LLVM 22")
    parser.add_argument("toolkit", type=Path)
    parser.add_argument("version", help="of the toolkit, such as 12.9")
    arguments = parser.parse_args()
    modules = defaultdict(list)
    for key, call in calls_by_machine(tuple(map(int, arguments.version.split(".")))):
        modules[key].append(call)
    wrong = 0
    for (machine, _), calls in modules.items():
        text = 'target triple = "nvptx64-nvidia-cuda"\n' + ptx.module(
            calls, ["\n".join(ptx.Function(call).lines) for call in calls]
        )
        llc = [arguments.llc, f"-mcpu=sm_{machine}", f"-mattr=+ptx{60 if machine == '60' else 90}"]
        ours = [arguments.bcshift, "compile", "-q", "-", "--from", "22", "--cuda", arguments.toolkit, "--arch", machine]
        expected, actual = (
            functions(subprocess.check_output([*words, "-o", "-"], input=text, text=True)) for words in (llc, ours)
        )
        for number, call in enumerate(calls):
            if not expected[number] or expected[number] != actual.get(number):
                wrong += 1
                print(f"{call.name}: LLVM gives {expected[number]}, and libNVVM {actual.get(number)}")
    print(
        f"libNVVM {arguments.version}: {wrong} of {sum(map(len, modules.values()))} rows differ from LLVM {ptx.JUDGE}"
    )
    sys.exit(wrong > 0 or not modules)


if __name__ == "__main__":
    main()
