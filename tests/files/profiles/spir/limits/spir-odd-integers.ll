; from: 22
; to spir-1.2: rewritten spir-odd-integers
target triple = "spir64"
define i32 @f(i32 %n, ptr %p) {
  %a = trunc i32 %n to i12
  %b = load i12, ptr %p
  %q = sdiv i12 %a, -3
  %less = icmp slt i12 %q, %b
  %least = select i1 %less, i12 %q, i12 %b
  %ones = call i12 @llvm.ctpop.i12(i12 %least)
  %r = sext i12 %ones to i32
  ret i32 %r
}

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func i32 @f(i32 %n, i8* %p) {
  %1 = trunc i32 %n to i16
  %a = and i16 %1, 4095
  %2 = getelementptr i8* %p, i32 0
  %3 = getelementptr i8* %p, i32 1
  %4 = load i8* %2
  %5 = load i8* %3
  %6 = zext i8 %4 to i16
  %7 = shl i16 %6, 0
  %8 = or i16 0, %7
  %9 = zext i8 %5 to i16
  %10 = shl i16 %9, 8
  %11 = or i16 %8, %10
  %b = and i16 %11, 4095
  %12 = shl i16 %a, 4
  %13 = ashr i16 %12, 4
  %14 = shl i16 4093, 4
  %15 = ashr i16 %14, 4
  %16 = sdiv i16 %13, %15
  %q = and i16 %16, 4095
  %17 = shl i16 %q, 4
  %18 = ashr i16 %17, 4
  %19 = shl i16 %b, 4
  %20 = ashr i16 %19, 4
  %less = icmp slt i16 %18, %20
  %least = select i1 %less, i16 %q, i16 %b
  %21 = call spir_func i16 @_Z8popcountt(i16 %least)
  %ones = and i16 %21, 4095
  %22 = shl i16 %ones, 4
  %23 = ashr i16 %22, 4
  %r = sext i16 %23 to i32
  ret i32 %r
}

declare spir_func i16 @_Z8popcountt(i16) nounwind

!opencl.used.optional.core.features = !{!0}
!opencl.used.extensions = !{!1}
!opencl.compiler.options = !{!2}
!opencl.spir.version = !{!3}
!opencl.ocl.version = !{!4}

!0 = metadata !{}
!1 = metadata !{}
!2 = metadata !{}
!3 = metadata !{i32 1, i32 2}
!4 = metadata !{i32 1, i32 2}
