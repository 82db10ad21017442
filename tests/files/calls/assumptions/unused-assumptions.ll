; from: 22
; to 23: dropped unused-assumptions
; to 22: no unused-assumptions
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "noalias"(ptr %p) ]
  ret void
}

; --- 23 ---
; LLVM 23 assembly
define void @f(ptr %p) {
  call void @llvm.assume(i1 true)
  ret void
}

declare void @llvm.assume(i1)
