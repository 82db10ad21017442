; from: 22
; to 3.5: dropped hint-intrinsics
; to 3.6: no hint-intrinsics
define void @f(i1 %c) {
  call void @llvm.assume(i1 %c)
  ret void
}

; --- 3.5 ---
; LLVM 3.5 assembly
define void @f(i1 %c) {
  ret void
}
