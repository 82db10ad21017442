; from: 7
; to 11: rewritten half-arguments
; to 10: no half-arguments
target triple = "x86_64-unknown-linux-gnu"
declare half @g(half)
define half @f(half %x) {
  %y = call half @g(half %x)
  ret half %y
}

; --- 11 ---
; LLVM 11 assembly
target triple = "x86_64-unknown-linux-gnu"

declare float @g(float)

define float @f(float %0) {
  %x = fptrunc float %0 to half
  %2 = fpext half %x to float
  %3 = call float @g(float %2)
  %y = fptrunc float %3 to half
  %4 = fpext half %y to float
  ret float %4
}
