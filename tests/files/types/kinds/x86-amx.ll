; from: 22
; to 11: refused x86-amx
; to 14: no x86-amx
define void @f(<256 x i32> %v) {
  %tile = bitcast <256 x i32> %v to x86_amx
  ret void
}

; --- 11 ---
; refused: `x86_amx` in @f needs LLVM 12 [x86-amx]
