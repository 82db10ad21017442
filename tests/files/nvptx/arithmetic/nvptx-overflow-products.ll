; from: 22
; to nvvm-12.9: rewritten nvptx-overflow-products
target triple = "nvptx64-nvidia-cuda"
define i1 @f(i128 %a, i128 %b) {
  %r = call { i128, i1 } @llvm.smul.with.overflow(i128 %a, i128 %b)
  %o = extractvalue { i128, i1 } %r, 1
  ret i1 %o
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i1 @f(i128 %a, i128 %b) {
  %1 = mul i128 %a, %b
  %2 = sub i128 0, %a
  %3 = icmp sgt i128 %a, %2
  %4 = select i1 %3, i128 %a, i128 %2
  %5 = sub i128 0, %b
  %6 = icmp sgt i128 %b, %5
  %7 = select i1 %6, i128 %b, i128 %5
  %8 = and i128 %4, 18446744073709551615
  %9 = and i128 %7, 18446744073709551615
  %10 = lshr i128 %4, 64
  %11 = lshr i128 %7, 64
  %12 = icmp ne i128 %10, 0
  %13 = icmp ne i128 %11, 0
  %14 = and i1 %12, %13
  %15 = mul i128 %8, %9
  %16 = lshr i128 %15, 64
  %17 = mul i128 %10, %9
  %18 = add i128 %16, %17
  %19 = mul i128 %11, %8
  %20 = add i128 %18, %19
  %21 = icmp ugt i128 %20, 18446744073709551615
  %22 = or i1 %14, %21
  %23 = xor i128 %a, %b
  %24 = lshr i128 %23, 127
  %25 = add i128 170141183460469231731687303715884105727, %24
  %26 = mul i128 %4, %7
  %27 = icmp ugt i128 %26, %25
  %28 = or i1 %22, %27
  %29 = insertvalue { i128, i1 } undef, i128 %1, 0
  %r = insertvalue { i128, i1 } %29, i1 %28, 1
  %o = extractvalue { i128, i1 } %r, 1
  ret i1 %o
}

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}
