; from: 22
; to 10: dropped musttail-alignments
; to 11: no musttail-alignments
define void @f(ptr align 4 %p) {
  musttail call void @f(ptr %p)
  ret void
}

; --- 10 ---
; LLVM 10 assembly
define void @f(i8* %p) {
  call void @llvm.sideeffect()
  musttail call void @f(i8* %p)
  ret void
}

declare void @llvm.sideeffect()
