; from: 22
; to 3.4: refused uncompiled-half
; to 3.7: no uncompiled-half
target triple = "x86_64-unknown-linux-gnu"
define half @f(half %a) {
  %r = fadd half %a, %a
  ret half %r
}

; --- 3.4 ---
; refused: a value of type `half` in @f needs LLVM 3.7 [uncompiled-half]
