; from: 13
; to 14: refused attached-call-numbers
; to 13: no attached-call-numbers
define i8* @f() {
  %r = call i8* @f() [ "clang.arc.attachedcall"(i64 0) ]
  ret i8* %r
}

; --- 14 ---
; refused: a number in the operand bundle "clang.arc.attachedcall" in @f needs LLVM 13 or older [attached-call-numbers]
