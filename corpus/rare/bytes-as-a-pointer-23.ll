; `inttoptr` and `ptrtoint` go lane by lane, so neither can stand alone for these casts.
; 22 has: bitcast <8 x i8> %bytes to i64
; 22 has: ptrtoint <2 x ptr> %pointers to <2 x i64>
; 7 has: bitcast <8 x i8> %bytes to i64
; 23 has: bitcast <8 x b8>
target triple = "x86_64-unknown-linux-gnu"

define ptr @join(<8 x b8> %bytes) {
  %pointer = bitcast <8 x b8> %bytes to ptr
  ret ptr %pointer
}

define b128 @merge(<2 x ptr> %pointers) {
  %bytes = bitcast <2 x ptr> %pointers to b128
  ret b128 %bytes
}
