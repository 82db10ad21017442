; 14 has: call x86_mmx @llvm.x86.mmx.padd.b(x86_mmx
; 18 has: bitcast <1 x i64> %a to x86_mmx
define <1 x i64> @f(<1 x i64> %a) {
  %sum = call <1 x i64> @llvm.x86.mmx.padd.b(<1 x i64> %a, <1 x i64> %a)
  ret <1 x i64> %sum
}
