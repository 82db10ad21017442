; from: 22
; to 13: dropped access-alignment
; to 14: no access-alignment
define i8 @f(ptr %p) {
  %v = load i8, ptr %p, align 4294967296
  ret i8 %v
}

; --- 13 ---
; LLVM 13 assembly
define i8 @f(i8* %p) {
  %v = load i8, i8* %p, align 536870912
  ret i8 %v
}
