; from: 22
; to 3.7: refused funclets
; to 3.8: no funclets
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %done unwind label %caught
done:
  ret void
caught:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

; --- 3.7 ---
; refused: `token` in @f needs LLVM 3.8 [token]
; refused: funclet exception handling (2 times, first in @f) needs LLVM 3.8 [funclets]
