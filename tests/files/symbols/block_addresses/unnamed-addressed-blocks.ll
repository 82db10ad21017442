; from: 22
; to 14 -S: rewritten unnamed-addressed-blocks
; to 14: no unnamed-addressed-blocks
define void @first() {
  br label %1
1:
  ret void
}
define ptr @second() {
  ret ptr blockaddress(@first, %1)
}

; --- 14 -S ---
; LLVM 14 assembly
define void @first() {
  br label %label1

label1:
  ret void
}

define i8* @second() {
  ret i8* blockaddress(@first, %label1)
}
