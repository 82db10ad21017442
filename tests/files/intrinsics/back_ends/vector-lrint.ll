; from: 22
; to 17: rewritten vector-lrint
; to 18: no vector-lrint
define <2 x i64> @f(<2 x double> %x) {
  %r = call <2 x i64> @llvm.llrint.v2i64.v2f64(<2 x double> %x)
  ret <2 x i64> %r
}

; --- 17 ---
; LLVM 17 assembly
define <2 x i64> @f(<2 x double> %x) {
  %1 = extractelement <2 x double> %x, i32 0
  %2 = call i64 @llrint(double %1)
  %3 = extractelement <2 x double> %x, i32 1
  %4 = call i64 @llrint(double %3)
  %5 = insertelement <2 x i64> undef, i64 %2, i32 0
  %r = insertelement <2 x i64> %5, i64 %4, i32 1
  ret <2 x i64> %r
}

declare i64 @llrint(double) #0

attributes #0 = { nounwind }
