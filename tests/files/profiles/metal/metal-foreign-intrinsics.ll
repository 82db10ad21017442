; from: 22
; to metal: refused metal-foreign-intrinsics
target triple = "air64-apple-macosx14.0.0"
define i32 @f() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %id
}

; --- metal ---
; refused: `llvm.nvvm.read.ptx.sreg.tid.x`, which is another machine's, in @f [metal-foreign-intrinsics]
