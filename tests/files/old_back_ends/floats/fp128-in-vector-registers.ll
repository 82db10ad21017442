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

; --- 3.4 ---
; LLVM 3.4 assembly
target triple = "x86_64-unknown-linux-gnu"

@scale = global <2 x i64> <i64 0, i64 4611545280939032576>

define double @f(<2 x i64> %a, i16 %n) #0 {
  %scale = load <2 x i64>* @scale
  %1 = zext i16 %n to i32
  %b = call <2 x i64> @__floatunsitf(i32 %1)
  %product = call <2 x i64> @__multf3(<2 x i64> %b, <2 x i64> %scale)
  %root = call <2 x i64> @sqrtf128(<2 x i64> %product)
  %2 = call i32 @__getf2(<2 x i64> %a, <2 x i64> %root)
  %less = icmp slt i32 %2, 0
  %least = select i1 %less, <2 x i64> %a, <2 x i64> %root
  %r = call double @__trunctfdf2(<2 x i64> %least)
  ret double %r
}

declare <2 x i64> @__floatunsitf(i32) #1

declare <2 x i64> @__multf3(<2 x i64>, <2 x i64>) #1

declare <2 x i64> @sqrtf128(<2 x i64>) #1

declare i32 @__getf2(<2 x i64>, <2 x i64>) #1

declare double @__trunctfdf2(<2 x i64>) #1

attributes #0 = { "target-features"="+mmx" }
attributes #1 = { nounwind }
