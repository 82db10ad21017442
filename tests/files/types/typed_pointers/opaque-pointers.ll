; from: 22
; to 14: rewritten opaque-pointers
; to 15: no opaque-pointers
define float @f(ptr %p) {
  store i32 1, ptr %p
  %v = load float, ptr %p
  ret float %v
}

; --- 14 ---
; LLVM 14 assembly
define float @f(i32* %p) {
  %1 = bitcast i32* %p to float*
  store i32 1, i32* %p, align 4
  %v = load float, float* %1, align 4
  ret float %v
}
