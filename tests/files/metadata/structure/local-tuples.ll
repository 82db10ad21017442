; from: 3.4
; to 7: rewritten local-tuples
; to 3.5: no local-tuples
define void @f(i32 %x) {
  call void @llvm.foo(metadata !{i32 %x})
  ret void
}
declare void @llvm.foo(metadata)

; --- 7 ---
; LLVM 7 assembly
define void @f(i32 %x) {
  call void @llvm.foo(metadata i32 %x)
  ret void
}

declare void @llvm.foo(metadata)
