; from: 22
; to 14: rewritten amdgpu-expanded-intrinsics
target triple = "amdgcn-amd-amdhsa"
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %d = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %a, i1 false, i32 %b, i32 %c, i1 true)
  %e = call i32 @llvm.amdgcn.bitop3(i32 %a, i32 %b, i32 %d, i32 64)
  ret i32 %e
}
define i1 @g(i64 %m) {
  %b = call i1 @llvm.amdgcn.inverse.ballot(i64 %m)
  ret i1 %b
}

; --- 14 ---
; LLVM 14 assembly
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %a, i32 %b, i32 %c) {
  %1 = shl i32 %a, 0
  %2 = ashr i32 %1, 24
  %3 = shl i32 %b, 0
  %4 = lshr i32 %3, 24
  %5 = mul i32 %2, %4
  %6 = add i32 0, %5
  %7 = shl i32 %a, 8
  %8 = ashr i32 %7, 24
  %9 = shl i32 %b, 8
  %10 = lshr i32 %9, 24
  %11 = mul i32 %8, %10
  %12 = add i32 %6, %11
  %13 = shl i32 %a, 16
  %14 = ashr i32 %13, 24
  %15 = shl i32 %b, 16
  %16 = lshr i32 %15, 24
  %17 = mul i32 %14, %16
  %18 = add i32 %12, %17
  %19 = shl i32 %a, 24
  %20 = ashr i32 %19, 24
  %21 = shl i32 %b, 24
  %22 = lshr i32 %21, 24
  %23 = mul i32 %20, %22
  %24 = add i32 %18, %23
  %d = call i32 @llvm.sadd.sat.i32(i32 %24, i32 %c)
  %25 = xor i32 %d, -1
  %26 = and i32 %a, %b
  %27 = and i32 %26, %25
  %e = or i32 0, %27
  ret i32 %e
}

define i1 @g(i64 %m) {
  %1 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %2 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %1)
  %3 = zext i32 %2 to i64
  %4 = lshr i64 %m, %3
  %b = trunc i64 %4 to i1
  ret i1 %b
}

declare i32 @llvm.sadd.sat.i32(i32, i32)

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)

declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
