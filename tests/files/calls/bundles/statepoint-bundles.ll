; from: 14
; to 10: refused statepoint-bundles
; to 11: no statepoint-bundles
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)
define void @f() gc "statepoint-example" {
  %t = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 0, i32 0, void ()* @f, i32 0, i32 0, i32 0, i32 0) [ "deopt"(i32 1) ]
  ret void
}

; --- 10 ---
; refused: a statepoint with its state in operand bundles in @f needs LLVM 11 [statepoint-bundles]
