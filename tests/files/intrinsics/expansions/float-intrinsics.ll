; from: 22
; to 14: rewritten float-intrinsics
; to 18: no float-intrinsics
define i1 @f(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 512)
  ret i1 %r
}

; --- 14 ---
; LLVM 14 assembly
define i1 @f(float %x) {
  %1 = bitcast float %x to i32
  %2 = bitcast float %x to i32
  %3 = and i32 %2, 2147483647
  %4 = sub i32 %1, 2139095040
  %5 = icmp ult i32 %4, 1
  %r = or i1 false, %5
  ret i1 %r
}
