"""Write Triton's own LLVM text for an addition, a softmax and a matrix product. It needs no GPU.

    kernels.py FOLDER [NAME...]

A name is like `sm80-matmul-bf16`. Without any, all 18 are written.
"""

import itertools
import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


@triton.jit
def add(x: tl.tensor, y: tl.tensor, out: tl.tensor, n: int, BLOCK: tl.constexpr) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, tl.load(x + at, mask=at < n) + tl.load(y + at, mask=at < n), mask=at < n)


@triton.jit
def softmax(x: tl.tensor, y: tl.tensor, out: tl.tensor, n: int, BLOCK: tl.constexpr) -> None:
    column = tl.arange(0, BLOCK)
    at = tl.program_id(0) * n + column
    row = tl.load(x + at, mask=column < n, other=-float("inf")).to(tl.float32)
    powers = tl.exp(row - tl.max(row, axis=0))
    tl.store(out + at, (powers / tl.sum(powers, axis=0)).to(out.dtype.element_ty), mask=column < n)


@triton.jit
def matmul(x: tl.tensor, y: tl.tensor, out: tl.tensor, n: int, BLOCK: tl.constexpr) -> None:
    row = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)[:, None]
    column = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)[None, :]
    total = tl.zeros((BLOCK, BLOCK), dtype=tl.float32)
    for start in range(0, n, 32):
        k = start + tl.arange(0, 32)
        left = tl.load(x + row * n + k[None, :], mask=k[None, :] < n, other=0.0)
        right = tl.load(y + k[:, None] * n + column, mask=k[:, None] < n, other=0.0)
        total = tl.dot(left, right, total)
    tl.store(out + row * n + column, total.to(out.dtype.element_ty), mask=(row < n) & (column < n))


def main() -> None:
    folder, *wanted = sys.argv[1:]
    targets = {"sm80": GPUTarget("cuda", 80, 32), "gfx90a": GPUTarget("hip", "gfx90a", 64)}
    blocks = {add: 1024, softmax: 1024, matmul: 64}
    for machine, kernel, element in itertools.product(targets, blocks, ["fp32", "fp16", "bf16"]):
        name = f"{machine}-{kernel.__name__}-{element}"
        if name in wanted or not wanted:
            signature = {**dict.fromkeys(["x", "y", "out"], f"*{element}"), "n": "i32", "BLOCK": "constexpr"}
            aligned = {(position,): [["tt.divisibility", 16]] for position in range(4)}
            source = triton.compiler.ASTSource(kernel, signature, {"BLOCK": blocks[kernel]}, aligned)
            Path(folder, f"{name}.ll").write_text(triton.compile(source, target=targets[machine]).asm["llir"])


if __name__ == "__main__":
    main()
