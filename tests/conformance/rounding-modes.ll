; Constrained operations under each rounding mode, with the exceptions that they raise.
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %number) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %number)
  ret void
}

declare i32 @fesetround(i32)
declare i32 @fetestexcept(i32)
declare i32 @feclearexcept(i32)

define void @show_with_exceptions(i64 %number) noinline strictfp {
  %raised = call i32 @fetestexcept(i32 61) strictfp
  %wide = zext i32 %raised to i64
  call void @show(i64 %number) strictfp
  call void @show(i64 %wide) strictfp
  call i32 @feclearexcept(i32 61) strictfp
  ret void
}

define void @under(i32 %mode, double %a, double %b, i64 %unsigned) noinline strictfp {
  call i32 @fesetround(i32 %mode) strictfp
  %quotient = call double @llvm.experimental.constrained.fdiv.f64(double %a, double %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %quotient.bits = bitcast double %quotient to i64
  call void @show_with_exceptions(i64 %quotient.bits) strictfp
  %float = call double @llvm.experimental.constrained.uitofp.f64.i64(i64 %unsigned, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %float.bits = bitcast double %float to i64
  call void @show_with_exceptions(i64 %float.bits) strictfp
  %integer = call i64 @llvm.experimental.constrained.fptoui.i64.f64(double %a, metadata !"fpexcept.strict") strictfp
  call void @show_with_exceptions(i64 %integer) strictfp
  %quiet = call i1 @llvm.experimental.constrained.fcmp.f64(double %a, double %b, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %quiet.bits = zext i1 %quiet to i64
  call void @show_with_exceptions(i64 %quiet.bits) strictfp
  %loud = call i1 @llvm.experimental.constrained.fcmps.f64(double %a, double %b, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %loud.bits = zext i1 %loud to i64
  call void @show_with_exceptions(i64 %loud.bits) strictfp
  ret void
}

define i32 @main() strictfp {
  call void @under(i32 0, double 1.0, double 3.0, i64 -1025) strictfp
  call void @under(i32 1024, double 1.5, double 7.0, i64 -1) strictfp
  call void @under(i32 2048, double 1.0e19, double 3.0, i64 -9223372036854775807) strictfp
  call void @under(i32 3072, double 2.0, double 0x7FF8000000000000, i64 5) strictfp
  ret i32 0
}
