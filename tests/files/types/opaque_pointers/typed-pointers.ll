; from: 14
; to 17: rewritten typed-pointers
; to 16: no typed-pointers
define i32 @f(i32* %p) {
  call void asm "", "*m"(i32* elementtype(i32) %p)
  %v = load i32, i32* %p
  ret i32 %v
}

; --- 17 ---
; LLVM 17 assembly
define i32 @f(ptr %p) {
  call void asm "", "*m"(ptr elementtype(i32) %p)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
