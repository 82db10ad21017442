; from: 22
; to 3.7: rewritten fp128-in-vector-registers
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %quad, ptr %half) {
  %q = load fp128, ptr %quad
  %h = fptrunc fp128 %q to half
  store half %h, ptr %half
  %back = fpext half %h to fp128
  store fp128 %back, ptr %quad
  ret void
}

; --- 3.7 ---
; LLVM 3.7 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f(<2 x i64>* %quad, half* %half) #0 {
  %1 = alloca half
  %q = load <2 x i64>, <2 x i64>* %quad
  %2 = call float @__trunctfsf2(<2 x i64> %q)
  %3 = call <2 x i64> @__extendsftf2(float %2)
  %4 = call i32 @__letf2(<2 x i64> %3, <2 x i64> %q)
  %5 = icmp slt i32 %4, 0
  %6 = call i32 @__getf2(<2 x i64> %3, <2 x i64> %q)
  %7 = icmp sgt i32 %6, 0
  %8 = bitcast float %2 to i32
  %9 = icmp slt i32 %8, 0
  %10 = select i1 %9, i1 %5, i1 %7
  %11 = or i1 %5, %7
  %12 = zext i1 %10 to i32
  %13 = zext i1 %11 to i32
  %14 = sub i32 %8, %12
  %15 = or i32 %14, %13
  %16 = bitcast i32 %15 to float
  %17 = fptrunc float %16 to half
  store volatile half %17, half* %1
  %h = load volatile half, half* %1
  store half %h, half* %half
  %18 = fpext half %h to float
  %back = call <2 x i64> @__extendsftf2(float %18)
  store <2 x i64> %back, <2 x i64>* %quad
  ret void
}

declare float @__trunctfsf2(<2 x i64>) #1

declare <2 x i64> @__extendsftf2(float) #1

declare i32 @__letf2(<2 x i64>, <2 x i64>) #1

declare i32 @__getf2(<2 x i64>, <2 x i64>) #1

attributes #0 = { "target-features"="+mmx" }
attributes #1 = { nounwind }
