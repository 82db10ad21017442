; from: 22
; to nvvm-12.9: rewritten nvvm-signatures
target triple = "nvptx64-nvidia-cuda"
declare { i24, i8 } @g(i48)
define half @f(i48 %x, half %h) {
  %r = call { i24, i8 } @g(i48 %x)
  ret half %h
}
