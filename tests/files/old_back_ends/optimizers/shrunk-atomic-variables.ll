; from: 22
; to 3.3: rewritten shrunk-atomic-variables
; to 3.4: no shrunk-atomic-variables
@state = internal global i8 0
define i8 @f() {
  %old = load atomic i8, ptr @state monotonic, align 1
  store atomic i8 2, ptr @state monotonic, align 1
  ret i8 %old
}

; --- 3.3 ---
; LLVM 3.3 assembly
@state = internal global i8 0

define i8 @f() {
  %old = load atomic volatile i8* @state monotonic, align 1
  store atomic volatile i8 2, i8* @state monotonic, align 1
  ret i8 %old
}
