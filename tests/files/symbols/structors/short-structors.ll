; from: 7
; to 9: rewritten short-structors
; to 8: no short-structors
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @f }]
declare void @f()

; --- 9 ---
; LLVM 9 assembly
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @f, i8* null }]

declare void @f()
