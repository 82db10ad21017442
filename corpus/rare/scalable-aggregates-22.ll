; 14 refuses: a struct of scalable vectors in memory
; 16 refuses: a struct of scalable vectors in memory
; 17 refuses: an array of scalable vectors
; 18 has: alloca [2 x <vscale x 4 x i32>]
define void @f(ptr %source) {
  %array = alloca [2 x <vscale x 4 x i32>]
  %pair = load { <vscale x 4 x i32>, <vscale x 4 x i32> }, ptr %source
  ret void
}
