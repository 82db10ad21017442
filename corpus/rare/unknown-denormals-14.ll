; 18 has: "denormal-fp-math"="flush"
; 22 refuses: an unknown mode for denormals
define void @f() "denormal-fp-math"="flush" {
  ret void
}
