; from: 22
; to 3.0: rewritten atomic-loops
; to 3.2: no atomic-loops
define i32 @f(ptr %p, i32 %a) {
  %r = atomicrmw nand ptr %p, i32 %a seq_cst
  ret i32 %r
}
