; from: 18
; to 22: dropped conditional-assumptions
; to 21: no conditional-assumptions
declare void @llvm.assume(i1)
define void @f(ptr %p, i1 %c) {
  call void @llvm.assume(i1 %c) [ "nonnull"(ptr %p) ]
  ret void
}

; --- 22 ---
; LLVM 22 assembly
declare void @llvm.assume(i1)

define void @f(ptr %p, i1 %c) {
  call void @llvm.assume(i1 %c)
  ret void
}
