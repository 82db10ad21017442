; from: 22
; to 3.7: rewritten atomic-float-access
; to 3.8: no atomic-float-access
define void @f(ptr %p) {
  store atomic float 1.0, ptr %p release, align 4
  ret void
}

; --- 3.7 ---
; LLVM 3.7 assembly
define void @f(i32* %p) {
  %1 = bitcast float 1.0 to i32
  store atomic i32 %1, i32* %p release, align 4
  ret void
}
