; from: 22
; to 18: rewritten nvptx-orderings
target triple = "nvptx64-nvidia-cuda"
define i32 @f(ptr %p) {
  fence syncscope("block") seq_cst
  %x = load atomic i32, ptr %p acquire, align 4
  %y = load atomic i32, ptr %p monotonic, align 4
  ret i32 %x
}
