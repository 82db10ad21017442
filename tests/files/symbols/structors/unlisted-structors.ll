; from: 22
; to 14: refused unlisted-structors
@llvm.global_ctors = appending global [100000 x { i32, ptr, ptr }] zeroinitializer

; --- 14 ---
; refused: a huge table of constructors or destructors with no list of entries [unlisted-structors]
