; from: 22
; to 19: rewritten vector-frexp
; to 20: no vector-frexp
define { <2 x float>, <2 x i32> } @f(<2 x float> %x) {
  %r = call { <2 x float>, <2 x i32> } @llvm.frexp.v2f32.v2i32(<2 x float> %x)
  ret { <2 x float>, <2 x i32> } %r
}

; --- 19 ---
; LLVM 19 assembly
define { <2 x float>, <2 x i32> } @f(<2 x float> %x) {
  %1 = bitcast <2 x float> %x to <2 x i32>
  %2 = and <2 x i32> %1, splat (i32 2147483647)
  %3 = icmp ult <2 x i32> %2, splat (i32 8388608)
  %4 = fmul <2 x float> %x, splat (float 16777216.0)
  %5 = select <2 x i1> %3, <2 x float> %4, <2 x float> %x
  %6 = bitcast <2 x float> %5 to <2 x i32>
  %7 = and <2 x i32> %6, splat (i32 2147483647)
  %8 = lshr <2 x i32> %7, splat (i32 23)
  %9 = select <2 x i1> %3, <2 x i32> splat (i32 150), <2 x i32> splat (i32 126)
  %10 = sub <2 x i32> %8, %9
  %11 = bitcast <2 x float> %5 to <2 x i32>
  %12 = xor <2 x i32> splat (i32 2139095040), splat (i32 -1)
  %13 = and <2 x i32> %11, %12
  %14 = bitcast <2 x float> splat (float 0.5) to <2 x i32>
  %15 = or <2 x i32> %13, %14
  %16 = bitcast <2 x i32> %15 to <2 x float>
  %17 = icmp ult <2 x i32> %2, splat (i32 2139095040)
  %18 = icmp ne <2 x i32> %7, zeroinitializer
  %19 = and <2 x i1> %17, %18
  %20 = select <2 x i1> %19, <2 x float> %16, <2 x float> %x
  %21 = select <2 x i1> %19, <2 x i32> %10, <2 x i32> zeroinitializer
  %22 = insertvalue { <2 x float>, <2 x i32> } undef, <2 x float> %20, 0
  %r = insertvalue { <2 x float>, <2 x i32> } %22, <2 x i32> %21, 1
  ret { <2 x float>, <2 x i32> } %r
}
