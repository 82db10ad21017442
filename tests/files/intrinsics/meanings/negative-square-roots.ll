; from: 22
; to 4: rewritten negative-square-roots
; to 5: no negative-square-roots
define double @f(double %a) {
  %r = call double @llvm.sqrt.f64(double %a)
  ret double %r
}

; --- 4 ---
; LLVM 4 assembly
define double @f(double %a) {
  %1 = call double @llvm.sqrt.f64(double %a)
  %2 = fcmp olt double %a, 0.0
  %3 = fdiv double 0.0, 0.0
  %r = select i1 %2, double %3, double %1
  ret double %r
}

declare double @llvm.sqrt.f64(double)
