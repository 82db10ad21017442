; from: 7
; to 14: rewritten nvptx-flush-as-denormal-mode
target triple = "nvptx64-nvidia-cuda"
define void @f() "nvptx-f32ftz"="true" {
  ret void
}

; --- 14 ---
; LLVM 14 assembly
target triple = "nvptx64-nvidia-cuda"

define void @f() #0 {
  ret void
}

attributes #0 = { "nvptx-f32ftz"="true" "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
