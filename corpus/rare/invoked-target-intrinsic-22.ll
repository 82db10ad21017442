; 11 refuses: llvm.wasm.rethrow
; 7 refuses: llvm.wasm.rethrow
; 14 has: invoke void @llvm.wasm.rethrow()
define void @f() personality ptr @handler {
  invoke void @llvm.wasm.rethrow() to label %never unwind label %cleanup
never:
  unreachable
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
declare i32 @handler(...)
