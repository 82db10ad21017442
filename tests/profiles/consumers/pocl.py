"""Run the buffer kernels of corpus/gpu as SPIR on PoCL, and compare with NumPy: pocl.py BCSHIFT FILE.bc..."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

Array = NDArray[Any]
N = 1024
X = np.random.default_rng(1).normal(size=N).astype(np.float32)


def launch(kernel: cl.Kernel, *arguments: Any, items: int = N) -> None:
    """Copy each array to the device, run the kernel, and copy them back."""
    queue = cl.CommandQueue(kernel.context)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    passed = [cl.Buffer(kernel.context, flags, hostbuf=a) if isinstance(a, np.ndarray) else a for a in arguments]
    kernel(queue, (items,), (64,), *passed)
    for argument, buffer in zip(arguments, passed, strict=True):
        if isinstance(argument, np.ndarray):
            cl.enqueue_copy(queue, argument, buffer)


def scale(kernel: cl.Kernel) -> tuple[Array, Array]:
    out = np.zeros_like(X)
    launch(kernel, X, out, np.int32(N))
    return out, -X * 2 + abs(X[::-1]) * np.resize([0.5, 0.25, 0.125, 2.0], N)


def group_sum(kernel: cl.Kernel) -> tuple[Array, Array]:
    out = np.zeros(N // 64, np.float32)
    launch(kernel, X, out, cl.LocalMemory(64 * 4))
    return out, X.reshape(-1, 64).sum(axis=1)


def advance(kernel: cl.Kernel) -> tuple[Array, Array]:
    particles = np.zeros(N // 4, [("position", "4f4"), ("tag", "i4"), ("padding", "3i4")])
    particles["position"], particles["tag"] = 1, np.arange(N // 4) % 8
    moved = np.zeros(1, np.int32)
    launch(kernel, particles, X, moved, items=N // 4)
    return np.append(particles["position"], moved), np.append(X + 1, N // 8)


def intrinsics(kernel: cl.Kernel) -> tuple[Array, Array]:
    def integer_part(i: int) -> int:
        counts = [0] * 24
        for k in range(N % 7 + 3):
            counts[(i + k * 5) % 24] += k
        counts[1 : i % 3 + 2] = counts[: i % 3 + 1]
        h = i * 2654435761 % 2**32
        product = ((h - (h >> 31 << 32)) >> 14) * i * 64
        overflows = (h + (h >> 1) >= 2**32) + (not -(2**31) <= product < 2**31)
        zeros = 32 - (h | 1).bit_length() + ((h | 256) & -(h | 256)).bit_length() - 1
        swapped = int.from_bytes(h.to_bytes(4, "little"), "big")
        return counts[i % 24] + overflows + h.bit_count() + zeros + (swapped & 0xFFF) + max(h - 99999, 0) % 16

    out = np.zeros_like(X)
    launch(kernel, X, out, np.int32(N))
    return out, abs(X) + np.floor(X) + np.array([integer_part(i) for i in range(N)])


def address_spaces(kernel: cl.Kernel) -> tuple[Array, Array]:
    out = np.zeros_like(X)
    launch(kernel, X, out)
    halves = X.reshape(-1, 64) / 2
    of_group = np.repeat(halves.sum(axis=1) + halves[:, 3], 64)
    return out, of_group + X[:3].sum() + X[:20].sum() + np.modf(X)[0] + 1


def odd_integers(kernel: cl.Kernel) -> tuple[Array, Array]:
    lanes = np.random.default_rng(2).integers(0, 3, (N, 4)).astype(np.uint32)
    out = np.zeros(N, np.int32)
    launch(kernel, lanes, out)
    i = np.arange(N)
    small = (i + 16) % 32 - 16
    third = np.trunc(small / 3)
    expected = 1000000 * (lanes == 1).sum(axis=1) + i * (i - 1) // 2 + (small >> 1) + (small < third) + third
    return out - expected, np.zeros(N)


CHECKS: dict[str, list[Callable[[cl.Kernel], tuple[Array, Array]]]] = {
    "kernels": [scale, group_sum, advance],
    "builtins": [intrinsics],
    "generic": [address_spaces, odd_integers],
}


def main(bcshift: str, *files: str) -> None:
    device = next(p for p in cl.get_platforms() if "Portable" in p.name).get_devices()[0]
    context = cl.Context([device])
    for file in files:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "spir.bc")
            subprocess.run([bcshift, "convert", file, "--to", "spir-1.2", "-o", output], check=True)
            program = cl.Program(context, [device], [output.read_bytes()]).build("-x spir -spir-std=1.2")
        for check in CHECKS[Path(file).name.split("-")[0]]:
            actual, expected = check(cl.Kernel(program, check.__name__))
            np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-4, err_msg=f"{file}: {check.__name__}")
            print(f"PoCL: {file}: {check.__name__} is right")


if __name__ == "__main__":
    main(*sys.argv[1:])
