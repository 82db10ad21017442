; from: 22
; to 11: rewritten integer-intrinsics
; to 12: no integer-intrinsics
define i32 @f(i32 %x, i32 %y) {
  %r = call i32 @llvm.smax.i32(i32 %x, i32 %y)
  ret i32 %r
}

; --- 11 ---
; LLVM 11 assembly
define i32 @f(i32 %x, i32 %y) {
  %1 = icmp sgt i32 %x, %y
  %r = select i1 %1, i32 %x, i32 %y
  ret i32 %r
}
