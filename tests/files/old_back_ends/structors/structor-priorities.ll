; from: 22
; to 2.9: dropped structor-priorities
; to 3.1: no structor-priorities
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 300, ptr @p300, ptr null }, { i32, ptr, ptr } { i32 200, ptr @p200, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @p200, ptr null }, { i32, ptr, ptr } { i32 300, ptr @p300, ptr null }]
declare void @p200()
declare void @p300()

; --- 2.9 ---
; LLVM 2.9 assembly
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @bcshift.construct.1 }]
@llvm.global_dtors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @bcshift.destruct.1 }]

declare void @p200()

declare void @p300()

define internal void @bcshift.construct.1() {
  call void @p200()
  call void @p300()
  ret void
}

define internal void @bcshift.destruct.1() {
  call void @p300()
  call void @p200()
  ret void
}
