; from: 22
; to 3.4: rewritten structor-data
; to 3.5: no structor-data
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @f, ptr null }]
declare void @f()

; --- 3.4 ---
; LLVM 3.4 assembly
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @f }]

declare void @f()
