; from: 22
; to 14: refused unlisted-structors
@llvm.global_ctors = appending global [100000 x { i32, ptr, ptr }] zeroinitializer
