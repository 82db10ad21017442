; 3.5 refuses: a variadic function with the `fastcall` or `thiscall` convention
; 3.8 has: x86_thiscallcc
declare x86_thiscallcc void @thunk(ptr, ...)
