; from: 22
; to 15: rewritten statepointless-results
; to 16: no statepointless-results
define i32 @f() gc "statepoint-example" {
  %r = call i32 @llvm.experimental.gc.result.i32(token undef)
  ret i32 %r
}

; --- 15 ---
; LLVM 15 assembly
define i32 @f() gc "statepoint-example" {
  ret i32 undef
}

declare i32 @llvm.experimental.gc.result.i32(token)
