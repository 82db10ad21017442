; from: 22
; to 11: dropped computed-assumptions
; to 12: no computed-assumptions
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16, i64 4) ]
  ret void
}

; --- 11 ---
; LLVM 11 assembly
define void @f(i8* %p) {
  call void @llvm.assume(i1 true)
  ret void
}

declare void @llvm.assume(i1)
