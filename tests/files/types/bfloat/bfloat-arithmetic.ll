; from: 22
; to 14: rewritten bfloat-arithmetic
define void @f(ptr %p, double %d) {
  %a = load bfloat, ptr %p
  %b = fptrunc double %d to bfloat
  %c = fadd bfloat %a, %b
  %n = fneg bfloat %c
  store bfloat %n, ptr %p
  ret void
}
