; from: 3.4
; to 2.9: rewritten atomic-instructions
; to 3.0: no atomic-instructions
define i32 @f(i32* %p) {
  %old = atomicrmw add i32* %p, i32 1 release
  %new = load atomic i32* %p acquire, align 4
  ret i32 %new
}
