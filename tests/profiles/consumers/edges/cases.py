"""One small kernel for each operation and type whose lowering for NVPTX could change a result.

A thread loads `%a`, `%b` and `%c` from a slot of 16 bytes each, and stores `%r` in its slot of the output.
"""

from collections.abc import Iterator
from dataclasses import dataclass

FLOATS = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}
PAIRS = {"<2 x half>": "v2f16", "<2 x bfloat>": "v2bf16"}
INTEGERS = ["i8", "i16", "i32", "i64", "i128"]
FLUSHING = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'


@dataclass
class Case:
    operation: str
    operand: str
    result: str
    body: str
    attributes: str = ""

    @property
    def name(self) -> str:
        """It has both types, by which run.py picks the operands and knows a NaN."""
        suffixes = FLOATS | PAIRS
        operation = self.operation + ".ftz" * bool(self.attributes)
        return f"{operation}-{suffixes.get(self.operand, self.operand)}-{suffixes.get(self.result, self.result)}"

    def module(self) -> str:
        loads = "".join(
            f"  %at.{name} = getelementptr [3 x i128], ptr %in, i32 %thread, i32 {slot}\n"
            f"  %{name} = load {self.operand}, ptr %at.{name}\n"
            for slot, name in enumerate("abc")
        )
        return f"""target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @edge(ptr %in, ptr %out) {self.attributes} {{
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %at.r = getelementptr i128, ptr %out, i32 %thread
{loads}  {self.body}
  store {self.result} %r, ptr %at.r
  ret void
}}
"""


def intrinsic(name: str, operand: str, count: int, result: str = "", flag: str = "") -> Case:
    arguments = [f"{operand} %{value}" for value in "abc"[:count]] + [flag] * bool(flag)
    return Case(name, operand, result or operand, f"%r = call {result or operand} @llvm.{name}({', '.join(arguments)})")


def cast(opcode: str, operand: str, result: str) -> Case:
    return Case(opcode, operand, result, f"%r = {opcode} {operand} %a to {result}")


def atomic(name: str, operand: str, instruction: str) -> Case:
    """It works on the second element of the slot, so that a narrow one lies inside a word."""
    body = f"""%cell = getelementptr {operand}, ptr %at.r, i32 1
  store {operand} %a, ptr %cell
  %old = {instruction}
  %r = load volatile {operand}, ptr %cell
  store {operand} zeroinitializer, ptr %cell"""
    return Case(f"atomic.{name}", operand, operand, body)


def updates(names: str, operand: str) -> Iterator[Case]:
    for name in names.split():
        yield atomic(name, operand, f"atomicrmw {name} ptr %cell, {operand} %b monotonic")


def float_arithmetic(ty: str) -> Iterator[Case]:
    for opcode in ["fadd", "fsub", "fmul", "fdiv"]:
        yield Case(opcode, ty, ty, f"%r = {opcode} {ty} %a, %b")
    yield Case("fneg", ty, ty, f"%r = fneg {ty} %a")
    yield Case("unfused", ty, ty, f"%product = fmul {ty} %a, %b\n  %r = fadd {ty} %product, %c")
    for name in ["sqrt", "fabs", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", "canonicalize"]:
        yield intrinsic(name, ty, 1)
    for name in ["copysign", "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"]:
        yield intrinsic(name, ty, 2)
    yield intrinsic("fma", ty, 3)


def float_conversions(ty: str) -> Iterator[Case]:
    for predicate in ["olt", "ueq", "one"]:
        yield Case(predicate, ty, "i8", f"%holds = fcmp {predicate} {ty} %a, %b\n  %r = zext i1 %holds to i8")
    for mask in [0x003, 0x090, 0x204, 0x168]:
        test = f"%holds = call i1 @llvm.is.fpclass({ty} %a, i32 {mask})"
        yield Case(f"class{mask}", ty, "i8", f"{test}\n  %r = zext i1 %holds to i8")
    for integer in ["i8", "i32", "i64"]:
        yield from (intrinsic(name, ty, 1, integer) for name in ["fptosi.sat", "fptoui.sat"])
        yield from (cast(opcode, integer, ty) for opcode in ["sitofp", "uitofp"])
    for wide in ["float", "double"]:
        if list(FLOATS).index(wide) > list(FLOATS).index(ty):
            yield from [cast("fpext", ty, wide), cast("fptrunc", wide, ty)]


def integer_arithmetic(ty: str) -> Iterator[Case]:
    for name in ["smin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"]:
        yield intrinsic(name, ty, 2)
    yield from (intrinsic(name, ty, 1, flag="i1 false") for name in ["abs", "ctlz", "cttz"])
    yield from (intrinsic(name, ty, 1) for name in ["ctpop", "bitreverse", *["bswap"] * (ty != "i8")])
    yield from (intrinsic(name, ty, 3) for name in ["fshl", "fshr"])
    yield from (intrinsic(name, ty, 2, "i8") for name in ["scmp", "ucmp"])
    for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"]:
        body = f"""%both = call {{{ty}, i1}} @llvm.{name}.with.overflow({ty} %a, {ty} %b)
  %value = extractvalue {{{ty}, i1}} %both, 0
  %overflows = extractvalue {{{ty}, i1}} %both, 1
  %mask = sext i1 %overflows to {ty}
  %r = xor {ty} %value, %mask"""
        yield Case(f"{name}.overflow", ty, ty, body)
    for opcode in ["sdiv", "udiv", "srem", "urem"]:
        # Neither 0 nor -1 may divide.
        body = f"%even = and {ty} %b, -4\n  %divisor = or {ty} %even, 2\n  %r = {opcode} {ty} %a, %divisor"
        yield Case(opcode, ty, ty, body)


def cases() -> Iterator[Case]:
    for ty in FLOATS | PAIRS:
        yield from float_arithmetic(ty)
    for ty in FLOATS:
        yield from float_conversions(ty)
        yield from updates("xchg fadd fsub fmin fmax fminimum fmaximum", ty)
    for case in float_arithmetic("float"):
        yield Case(case.operation, case.operand, case.result, case.body, FLUSHING)
    for ty in INTEGERS:
        yield from integer_arithmetic(ty)
    for ty in INTEGERS[:-1]:
        yield from updates("xchg add sub and nand or xor min max umin umax uinc_wrap udec_wrap usub_cond usub_sat", ty)
        yield atomic("cmpxchg", ty, f"cmpxchg ptr %cell, {ty} %b, {ty} %c acq_rel acquire")
