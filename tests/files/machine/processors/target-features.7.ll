; from: 22
; to 7: rewritten target-features
target triple = "nvptx64-nvidia-cuda"
define void @f() "target-cpu"="sm_90a" "target-features"="+ptx80,+sm_90a" {
  ret void
}
