; from: 22
; to nvvm-12.9: refused nvvm-structors
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @f, ptr null }]
declare void @f()

; --- nvvm-12.9 ---
; refused: a global constructor or destructor, which no driver runs, in @llvm.global_ctors [nvvm-structors]
