#!/usr/bin/env python3
"""Measure bcshift against LLVM's own reader and writer. docs/performance.md gives the method and the figures.

    benchmark.py speed --to 7,18 [-j N] FILE_OR_FOLDER...   time and peak memory as ratios to `opt`
    benchmark.py size --to 7,18 FILE...                     output size as a ratio to the target's own llvm-as
    benchmark.py text --to 22 [-j N] FILE...                the same as `speed` for the file's text, against llvm-as
    benchmark.py scaling                                    time and memory on inputs ten times as large

It needs a release build, and LLVM 22 and each target in $LLVM_RELEASES/<release>/bin (see .ci/install-llvm).
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

BCSHIFT = Path(__file__).resolve().parent.parent / "target/release/bcshift"
RELEASES = Path(os.environ.get("LLVM_RELEASES", Path.home() / ".cache/llvm-releases"))
OPT = [RELEASES / "22/bin/opt", "-disable-verify", "-disable-auto-upgrade-debug-info"]


def measure(*command: object) -> tuple[float, int]:
    """Wall seconds and peak KiB."""
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss


def speed(path: Path, target: str, jobs: int, runs: int) -> str:
    pairs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as out:
            ours = [BCSHIFT, "convert", path, "--to", target, "-j", jobs, "-q"]
            if path.is_dir():
                each = f'find "$0" -name "*.bc" -print0 | xargs -0 -P{jobs} -I@ "$@" @ -o {out}/opt.bc'
                pairs.append((measure(*ours, "--out-dir", out), measure("sh", "-c", each, path, *OPT)))
            else:
                pairs.append((measure(*ours, "-o", f"{out}/ours.bc"), measure(*OPT, path, "-o", f"{out}/opt.bc")))
    return ratios(pairs)


def assembling(path: Path, target: str, jobs: int, runs: int) -> str:
    with tempfile.TemporaryDirectory() as out:
        text = Path(out, "text.ll")
        measure(RELEASES / "22/bin/llvm-dis", path, "-o", text)
        ours = [BCSHIFT, "convert", text, "--to", target, "-j", jobs, "-q", "-o", f"{out}/ours.bc"]
        theirs = [RELEASES / "22/bin/llvm-as", text, "-o", f"{out}/theirs.bc"]
        return ratios([(measure(*ours), measure(*theirs)) for _ in range(runs)])


def ratios(pairs: list[tuple[tuple[float, int], tuple[float, int]]]) -> str:
    """Each pair has what was measured of bcshift, and of LLVM."""
    faster = statistics.median(theirs[0] / ours[0] for ours, theirs in pairs)
    memory = statistics.median(ours[1] / theirs[1] for ours, theirs in pairs)
    seconds = statistics.median(ours[0] for ours, _ in pairs)
    return f"{1000 * seconds:.1f} ms, {faster:.1f} times as fast, {memory:.2f} of the memory"


def size(path: Path, target: str) -> str:
    tools = RELEASES / target / "bin"
    with tempfile.TemporaryDirectory() as out:
        ours, text, theirs = (Path(out, name) for name in ("ours.bc", "text.ll", "theirs.bc"))
        measure(BCSHIFT, "convert", path, "--to", target, "-q", "-o", ours)
        measure(tools / "llvm-dis", ours, "-o", text)
        measure(tools / "llvm-as", "-preserve-bc-uselistorder=false", text, "-o", theirs)
        return f"{ours.stat().st_size / theirs.stat().st_size:.2f} of llvm-as's size"


def many_functions(count: int) -> Iterator[str]:
    for n in range(count):
        yield f"define i32 @f{n}(ptr %p) {{\n%v = load i32, ptr %p\n%r = call i32 @f{n // 2}(ptr %p)\nret i32 %v\n}}"


def one_function(count: int) -> Iterator[str]:
    yield "define i32 @f(ptr %p, i32 %v0) {\nbr label %b0"
    for n in range(count):
        yield f"b{n}:\n%q{n} = getelementptr i8, ptr %p, i32 %v{n}\n%l{n} = load i32, ptr %q{n}"
        yield f"%v{n + 1} = call i32 @llvm.smax(i32 %l{n}, i32 {n})\nbr label %b{n + 1}"
    yield f"b{count}:\nret i32 %v{count}\n}}"


def metadata_graph(count: int) -> Iterator[str]:
    yield f"!graph = !{{!{count}}}\n!0 = !{{}}"
    for n in range(1, count + 1):
        yield f'!{n} = distinct !{{!{n - 1}, !{n // 2}, !"n{n}", i32 {n}}}'


def many_types(count: int) -> Iterator[str]:
    for n in range(count):
        yield f"%t{n} = type {{ ptr, [{n} x i8] }}\n@g{n} = external global %t{n}"


def scaling(shape: Callable[[int], Iterator[str]], count: int, runs: int) -> str:
    results = []
    with tempfile.TemporaryDirectory() as out:
        text, bitcode = Path(out, "in.ll"), Path(out, "in.bc")
        for scaled in (count, 10 * count):
            with text.open("w") as file:
                file.writelines(line + "\n" for line in shape(scaled))
            measure(RELEASES / "22/bin/llvm-as", "-disable-verify", text, "-o", bitcode)
            command = [BCSHIFT, "convert", bitcode, "--to", "7", "-q", "-o", f"{out}/out.bc"]
            results.append(min(measure(*command) for _ in range(runs)))
    (seconds, memory), (more_seconds, more_memory) = results
    return f"{more_seconds / seconds:.1f} times the time, {more_memory / memory:.1f} times the memory"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figure", choices=["speed", "text", "size", "scaling"])
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--to", default="7")
    parser.add_argument("-j", type=int, default=2)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_intermixed_args()
    if arguments.figure == "scaling":
        for shape in (many_functions, one_function, metadata_graph, many_types):
            print(f"{shape.__name__}: {scaling(shape, 20_000, arguments.runs)}")
    for path in arguments.paths:
        for target in arguments.to.split(","):
            timed = {"speed": speed, "text": assembling}.get(arguments.figure)
            figure = timed(path, target, arguments.j, arguments.runs) if timed else size(path, target)
            print(f"{path.name} --to {target}: {figure}")


if __name__ == "__main__":
    main()
