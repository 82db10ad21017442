; from: 22
; to 7: rewritten target-features
target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_90a" "target-features"="+ptx80,+sm_90a" {
  ret void
}

; --- 7 ---
; LLVM 7 assembly
target triple = "nvptx64-nvidia-cuda"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="sm_72" "target-features"="+ptx61" }
