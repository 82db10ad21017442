"""Run the PTX of corpus/triton/sm80-*.ll on a GPU, and compare with NumPy: gpu_triton.py FILE.ptx... It needs CuPy."""

import sys
from pathlib import Path

import cupy
import ml_dtypes
import numpy as np

# Not a multiple of any block, so that the masks matter. The kernels assume a multiple of 16.
N = 208
# Each element type, and the relative error of rounding to it or to the tf32 of a matrix product.
ELEMENTS = {"fp32": (np.float32, 2e-3), "fp16": (np.float16, 2e-3), "bf16": (ml_dtypes.bfloat16, 1e-2)}
GRIDS = {"add": (-(-N * N // 1024),), "softmax": (N,), "matmul": (-(-N // 64), -(-N // 64))}


def expected(kernel: str, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    results = {"add": x + y, "softmax": np.exp(x) / np.exp(x).sum(axis=1, keepdims=True), "matmul": x @ y}
    return results[kernel]


def is_right(file: str) -> bool:
    _, kernel, element, *_ = Path(file).stem.split("-")
    dtype, error = ELEMENTS[element]
    x, y = np.random.default_rng(1).random((2, N, N)).astype(dtype)
    buffers = [cupy.asarray(array.view(np.uint8)) for array in [x, y, np.zeros_like(x)]]
    # Triton adds two pointers to scratch memory, which these kernels do not use.
    arguments = (*buffers, np.int32(N * N if kernel == "add" else N), np.uint64(0), np.uint64(0))
    cupy.RawModule(path=file).get_function(kernel)(GRIDS[kernel], (128,), arguments, shared_mem=48 * 1024)
    found = buffers[2].get().view(dtype).astype(np.float64)
    return np.allclose(found, expected(kernel, x.astype(np.float64), y.astype(np.float64)), rtol=error, atol=0)


def main(*files: str) -> None:
    wrong = [file for file in files if not is_right(file)]
    for file in wrong:
        print(f"{file} is wrong")
    print(f"{len(files) - len(wrong)} passed, {len(wrong)} failed")
    sys.exit(bool(wrong) or not files)


if __name__ == "__main__":
    main(*sys.argv[1:])
