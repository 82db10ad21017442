; from: 22
; to 3.1: dropped thread-local-models
; to 3.2: no thread-local-models
@g = thread_local(initialexec) global i32 0

; --- 3.1 ---
; LLVM 3.1 assembly
@g = thread_local global i32 0
