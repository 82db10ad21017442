; from: 22
; to 3.7: refused token
; to 3.8: no token
declare token @llvm.coro.save(ptr)
define void @f() {
  %t = call token @llvm.coro.save(ptr null)
  ret void
}

; --- 3.7 ---
; refused: `llvm.coro.save` in @f needs LLVM 4 [missing-intrinsics]
; refused: `token` in @f needs LLVM 3.8 [token]

; --- 3.8 ---
; refused: `llvm.coro.save` in @f needs LLVM 4 [missing-intrinsics]
