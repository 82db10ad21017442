; from: 22
; to 10: rewritten nvptx-flush-as-own-attribute
target triple = "nvptx64-nvidia-cuda"
define void @f() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ret void
}

; --- 10 ---
; LLVM 10 assembly
target triple = "nvptx64-nvidia-cuda"

define void @f() #0 {
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "nvptx-f32ftz"="true" }
