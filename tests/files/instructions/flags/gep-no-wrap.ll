; from: 22
; to 18: dropped gep-no-wrap
; to 19: no gep-no-wrap
define ptr @f(ptr %p) {
  %r = getelementptr inbounds nuw i8, ptr %p, i64 1
  ret ptr %r
}

; --- 18 ---
; LLVM 18 assembly
define ptr @f(ptr %p) {
  %r = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %r
}
