; 18 has: "branch-target-enforcement"="true"
; 18 has: "denormal-fp-math"="preserve-sign,dynamic"
; 14 has: "denormal-fp-math"="preserve-sign,ieee"
; 14 reports: the `dynamic` mode for denormals
define void @f() "branch-target-enforcement" "denormal-fp-math"="preserve-sign,dynamic" {
  ret void
}
