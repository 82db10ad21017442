; from: 22
; to 7: refused missing-intrinsics
; to 14: no missing-intrinsics
define i32 @f() {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}

; --- 7 ---
; refused: `llvm.vscale` in @f needs LLVM 11 [missing-intrinsics]
