; from: 22
; to 2.9: dropped structor-priorities
; to 3.1: no structor-priorities
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 300, ptr @p300, ptr null }, { i32, ptr, ptr } { i32 200, ptr @p200, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @p200, ptr null }, { i32, ptr, ptr } { i32 300, ptr @p300, ptr null }]
declare void @p200()
declare void @p300()
