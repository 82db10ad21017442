; from: 22
; to 3.4: rewritten fp128-in-vector-registers
; to 3.8: no fp128-in-vector-registers
target triple = "x86_64-unknown-linux-gnu"
@scale = global fp128 0xL00000000000000003FFF800000000000
define double @f(fp128 %a, i16 %n) {
  %scale = load fp128, ptr @scale
  %b = uitofp i16 %n to fp128
  %product = fmul fp128 %b, %scale
  %root = call fp128 @llvm.sqrt.f128(fp128 %product)
  %less = fcmp ult fp128 %a, %root
  %least = select i1 %less, fp128 %a, fp128 %root
  %r = fptrunc fp128 %least to double
  ret double %r
}
