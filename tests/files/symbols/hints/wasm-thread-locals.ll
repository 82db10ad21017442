; from: 22
; to 14: rewritten wasm-thread-locals
; to 15: no wasm-thread-locals
target triple = "wasm32-unknown-wasi"
@v = thread_local global i32 0

; --- 14 ---
; LLVM 14 assembly
target triple = "wasm32-unknown-wasi"

@v = thread_local(localexec) global i32 0
