; 11 has: i32 0, i32 1, i32 5)
; 14 refuses: a statepoint with its state among its arguments
define void @f(void ()* %callee) gc "statepoint-example" {
  %point = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* %callee, i32 0, i32 0, i32 0, i32 1, i32 5)
  ret void
}
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)
