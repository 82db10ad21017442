"""Run the PTX that nvvm.py wrote on a GPU, and compare with NumPy: gpu.py FILE.ptx... It needs CuPy."""

import sys
from pathlib import Path
from typing import Any

import cupy
import numpy as np
from numpy.typing import NDArray

N = 1024
X = np.random.default_rng(1).normal(size=N).astype(np.float32)
INDEX = np.arange(N)
LANE = INDEX % 256


def group_sums(values: NDArray[Any], width: int) -> NDArray[Any]:
    return np.repeat(values.reshape(-1, width).sum(axis=1), width)


def integers(index: int) -> int:
    h = index * 2654435761 % 2**32
    zeros = 32 - (h | 1).bit_length() + ((h | 256) & -(h | 256)).bit_length() - 1
    overflows = (h >= 2**31) + (h * 3 >= 2**32)
    product = h * 0x100000001 * 0x9E3779B97F4A7C15 >> 64
    return zeros + (h >> 24) + int(f"{h >> 24:08b}"[::-1], 2) + abs(index % 256 - 100) + overflows + product % 256


def expected_results() -> dict[str, dict[str, Any]]:
    size, hashed = abs(X) + 1, (X * np.float32(8) + np.float32(64)).astype(np.uint32)
    taps = np.array([0.5, 0.25, 0.125, 2.0])
    math = [np.sin(X), np.cos(X), np.exp(X), np.log(size), size**X, np.sqrt(size), np.floor(X), np.round(X)]
    math += [np.trunc(X), np.copysign(2, X), np.maximum(X, 0), X * X + 1, np.fmod(X, 0.75), X * 2 ** (LANE % 4)]
    math += [np.tanh(X), np.exp2(X), abs(X)]
    return {
        "kernels": {
            "scale": abs(X[::-1]) - 2 * X,
            "block_sum": group_sums(X, 256)[::256],
            "filter": sum(taps[(LANE + k) % 4] * X[np.minimum(INDEX + k, N - 1)] for k in range(4)),
            "histogram": np.bincount((hashed << 5 | hashed >> 27) % 13, minlength=13),
            "structs": X[(INDEX + LANE % 4) % N] + LANE // 4 % 4 + 1,
            "library_call": np.exp(X),
        },
        "features": {
            "bounded": X + N,
            "warp": group_sums(X, 32) + group_sums(X > 0, 32) + LANE // 32 * 32 + 3,
            "barriers": X[INDEX ^ 255] + group_sums(X > 0, 256) + 1000,
            "ordered": np.full(N, sum(range(0, 256, 32)) + 256 % 100 + 128 - 256),
            "narrow": np.full(N, 64 * 5 % 256 - 128 + 0 + 512),
            "assembly": 2 * X + LANE % 32,
            "math": sum(math),
            "integers": np.array([integers(index) for index in range(N)]),
        },
    }


def main(*files: str) -> None:
    results, passed, failed = expected_results(), 0, 0
    for file in files:
        module = cupy.RawModule(path=file)
        for name, expected in results[Path(file).name.split("-")[0]].items():
            out = cupy.zeros(N, cupy.float32)
            module.get_function(name)((4,), (256,), (cupy.asarray(X), out, np.int32(N)))
            if np.allclose(out.get()[: len(expected)], expected, rtol=1e-5, atol=1e-4):
                passed += 1
            else:
                failed += 1
                print(f"{file}: {name} gives {out.get()[:4]}, not {expected[:4]}")
    print(f"{passed} passed, {failed} failed")
    sys.exit(failed > 0 or passed == 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
