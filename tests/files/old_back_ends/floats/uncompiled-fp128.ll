; from: 22
; to 3.4: refused uncompiled-fp128
; to 3.4 --allow uncompiled-fp128: dropped uncompiled-fp128
; to 3.8: no uncompiled-fp128
target triple = "i686-unknown-linux-gnu"
define fp128 @f(fp128 %a) {
  %r = fadd fp128 %a, %a
  ret fp128 %r
}

; --- 3.4 ---
; refused: `fp128` on x86 in @f needs LLVM 3.8 [uncompiled-fp128]

; --- 3.4 --allow uncompiled-fp128 ---
; LLVM 3.4 assembly
target triple = "i686-unknown-linux-gnu"

define fp128 @f(i32, i32, i32, i64, i64) {
  %6 = zext i64 %3 to i128
  %7 = zext i64 %4 to i128
  %8 = shl i128 %7, 64
  %9 = or i128 %6, %8
  %a = bitcast i128 %9 to fp128
  %r = fadd fp128 %a, %a
  ret fp128 %r
}
