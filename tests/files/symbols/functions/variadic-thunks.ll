; from: 22
; to 3.5: refused variadic-thunks
; to 3.6: no variadic-thunks
declare x86_thiscallcc void @f(ptr, ...)

; --- 3.5 ---
; refused: a variadic function with the `fastcall` or `thiscall` convention in @f needs LLVM 3.6 [variadic-thunks]
