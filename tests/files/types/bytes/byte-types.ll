; from: 23
; to 22: rewritten byte-types
; to 23: no byte-types
define ptr @f(b64 %whole, <2 x b32> %halves, ptr %out) {
  %p = bitcast b64 %whole to ptr
  store ptr %p, ptr %out
  %r = bitcast <2 x b32> %halves to ptr
  ret ptr %r
}
