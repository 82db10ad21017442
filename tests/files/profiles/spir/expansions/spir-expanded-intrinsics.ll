; from: 22
; to spir-1.2: rewritten spir-expanded-intrinsics
target triple = "spir64"
define spir_func i16 @f(ptr %p, ptr %q, i64 %n, float %x, i16 %y) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  %sum = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %swapped = call i16 @llvm.bswap.i16(i16 %y)
  %r = call i16 @llvm.expect.i16(i16 %swapped, i16 0)
  ret i16 %r
}

; --- spir-1.2 ---
; LLVM 3.2 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func i16 @f(i8* %p, i8* %q, i64 %n, float %x, i16 %y) {
  %1 = icmp eq i64 %n, 0
  br i1 %1, label %9, label %2

; <label>:2:
  br label %3

; <label>:3:
  %4 = phi i64 [ 0, %2 ], [ %6, %3 ]
  %5 = getelementptr i8* %p, i64 %4
  store i8 0, i8* %5
  %6 = add i64 %4, 1
  %7 = icmp eq i64 %6, %n
  br i1 %7, label %8, label %3

; <label>:8:
  br label %9

; <label>:9:
  %10 = ptrtoint i8* %p to i64
  %11 = ptrtoint i8* %q to i64
  %12 = icmp ult i64 %10, %11
  %13 = sub i64 %n, 1
  %14 = icmp eq i64 %n, 0
  br i1 %14, label %26, label %15

; <label>:15:
  br label %16

; <label>:16:
  %17 = phi i64 [ 0, %15 ], [ %23, %16 ]
  %18 = sub i64 %13, %17
  %19 = select i1 %12, i64 %17, i64 %18
  %20 = getelementptr i8* %p, i64 %19
  %21 = getelementptr i8* %q, i64 %19
  %22 = load i8* %21
  store i8 %22, i8* %20
  %23 = add i64 %17, 1
  %24 = icmp eq i64 %23, %n
  br i1 %24, label %25, label %16

; <label>:25:
  br label %26

; <label>:26:
  %27 = fmul float %x, %x
  %sum = fadd float %27, %x
  %28 = lshr i16 %y, 0
  %29 = and i16 %28, 255
  %30 = shl i16 %29, 8
  %31 = or i16 0, %30
  %32 = lshr i16 %y, 8
  %33 = and i16 %32, 255
  %34 = shl i16 %33, 0
  %r = or i16 %31, %34
  ret i16 %r
}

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
