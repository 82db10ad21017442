; from: 22
; to 11: refused invoked-intrinsics
; to 14: no invoked-intrinsics
define void @f() personality ptr @handler {
  invoke void @llvm.wasm.rethrow() to label %never unwind label %cleanup
never:
  unreachable
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
declare i32 @handler(...)

; --- 11 ---
; refused: `llvm.wasm.rethrow` in @f needs LLVM 12 [missing-intrinsics]
; refused: an `invoke` of `llvm.wasm.rethrow` in @f needs LLVM 12 [invoked-intrinsics]
