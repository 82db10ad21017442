; 18 refuses: llvm.experimental.patchpoint
define double @f(ptr %code) {
  %result = call double (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.f64(i64 1, i32 16, ptr %code, i32 0)
  ret double %result
}
