"""Run what build.py wrote on a GPU, and compare it with the reference: run.py REFERENCE FOLDER... It needs CuPy.

Results are compared bit for bit, except that any NaN equals any other.
"""

import itertools
import random
import sys
from functools import cache
from pathlib import Path

import cupy
import numpy as np

# The bits of the exponent and of the fraction.
FORMATS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}
SLOT = 16


def float_edges(exponent: int, fraction: int) -> list[int]:
    bias, top, full = 2 ** (exponent - 1) - 1, 2**exponent - 1, 2**fraction - 1
    powers = [bias + power for power in [-1, 0, 1, 7, 8, 31, 32, 63, 64, fraction - 1, fraction] if bias + power < top]
    fractions = [0, 1, 2 ** (fraction - 1), 2 ** (fraction - 2), full]
    # Just past a tie of `half` and of `bfloat`, which rounding twice gets wrong.
    fractions += [2 ** (fraction - kept - 1) + 1 for kept in [10, 7] if fraction > kept + 1]
    sizes = [power << fraction | bits for power in [0, 1, bias - 2, *powers, top - 1] for bits in fractions]
    sizes += [top << fraction, top << fraction | 2 ** (fraction - 1)]
    return [sign << (exponent + fraction) | size for sign in [0, 1] for size in sizes]


def integer_edges(width: int) -> list[int]:
    sizes = [0, 1, 2, 3, width - 1, width, width + 1, 2 ** (width // 2), 2 ** (width - 1) - 1, 2 ** (width - 1)]
    sizes += [2 ** (width - 2) + 2 ** (width - 2 - kept) + 1 for kept in [8, 11, 24, 53] if width > kept + 2]
    return [sign * size % 2**width for sign in [1, -1] for size in sizes]


@cache
def operands(ty: str) -> list[tuple[int, ...]]:
    """Every pair of edge values with a third by chance, and as many triples of random bits."""
    element, chance = ty.removeprefix("v2"), random.Random(1)
    width = 1 + sum(FORMATS[element]) if element in FORMATS else int(element[1:])
    edges = float_edges(*FORMATS[element]) if element in FORMATS else integer_edges(width)
    if element != ty:
        edges, width = [edge | chance.choice(edges) << width for edge in edges], 2 * width
    triples: list[tuple[int, ...]] = [(a, b, chance.choice(edges)) for a, b in itertools.product(edges, edges)]
    return triples + [tuple(chance.getrandbits(width) for _ in "abc") for _ in triples]


@cache
def operands_on_device(ty: str) -> cupy.ndarray:
    data = b"".join(value.to_bytes(SLOT, "little") for triple in operands(ty) for value in triple)
    return cupy.asarray(np.frombuffer(data, np.uint8))


def results(file: Path) -> np.ndarray:
    """A row of 16 bytes for each triple, with every NaN made the same."""
    _, operand, result = file.stem.split("-")
    count = len(operands(operand))
    out = cupy.zeros((count, SLOT), cupy.uint8)
    cupy.RawModule(path=str(file)).get_function("edge")((count,), (1,), (operands_on_device(operand), out))
    rows: np.ndarray = out.get()
    if format := FORMATS.get(result.removeprefix("v2")):
        exponent, fraction = format
        lanes, size = rows.view(f"<u{(1 + exponent + fraction) // 8}"), 2 ** (exponent + fraction) - 1
        lanes[lanes & size > 2**exponent - 1 << fraction] = size
    return rows


def difference(file: Path, expected: np.ndarray) -> str | None:
    try:
        found = results(file)
    except cupy.cuda.driver.CUDADriverError as error:
        return str(error)
    wrong = np.flatnonzero((found != expected).any(axis=1))
    if not len(wrong):
        return None
    triple = ", ".join(map(hex, operands(file.stem.split("-")[1])[wrong[0]]))
    got, wanted = (hex(int.from_bytes(rows[wrong[0]].tobytes(), "little")) for rows in [found, expected])
    return f"{len(wrong)} differ; {triple} gives {got}, not {wanted}"


def main(reference: str, *folders: str) -> None:
    passed = failed = 0
    for original in sorted(Path(reference).glob("*.ptx")):
        expected = results(original)
        for file in filter(Path.exists, (Path(folder, original.name) for folder in folders)):
            if fault := difference(file, expected):
                failed += 1
                print(f"{file}: {fault}")
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    sys.exit(failed > 0 or passed == 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
