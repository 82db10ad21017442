; from: 22
; to 10: rewritten bfloat
target triple = "x86_64-unknown-linux-gnu"
@minus_one = global bfloat -1.0
declare bfloat @g(bfloat, <8 x bfloat>)
define bfloat @f(bfloat nofpclass(nan) %x) {
  %y = call bfloat @g(bfloat %x, <8 x bfloat> zeroinitializer)
  ret bfloat %y
}
