; from: 23
; to 22: rewritten byte-types
; to 23: no byte-types
define ptr @f(b64 %whole, <2 x b32> %halves, ptr %out) {
  %p = bitcast b64 %whole to ptr
  store ptr %p, ptr %out
  %r = bitcast <2 x b32> %halves to ptr
  ret ptr %r
}

; --- 22 ---
; LLVM 22 assembly
define ptr @f(i64 %whole, <2 x i32> %halves, ptr %out) {
  %p = inttoptr i64 %whole to ptr
  store ptr %p, ptr %out, align 8
  %1 = bitcast <2 x i32> %halves to i64
  %r = inttoptr i64 %1 to ptr
  ret ptr %r
}
