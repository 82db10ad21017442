; from: 22
; to 3.6: dropped function-attachments
; to 3.7: no function-attachments
define void @f() !note !0 {
  ret void
}
!0 = !{}

; --- 3.6 ---
; LLVM 3.6 assembly
define void @f() {
  ret void
}
