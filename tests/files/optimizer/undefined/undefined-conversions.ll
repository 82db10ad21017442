; from: 6
; to 10: rewritten undefined-conversions
; to 6: no undefined-conversions
define i32 @f(float %x) {
  %n = fptosi float %x to i32
  ret i32 %n
}

; --- 10 ---
; LLVM 10 assembly
define i32 @f(float %x) {
  %1 = fptosi float %x to i32
  %n = freeze i32 %1
  ret i32 %n
}
