; from: 22
; to spir-1.2: rewritten spir-odd-integers
target triple = "spir64"
define i32 @f(i32 %n, ptr %p) {
  %a = trunc i32 %n to i12
  %b = load i12, ptr %p
  %q = sdiv i12 %a, -3
  %less = icmp slt i12 %q, %b
  %least = select i1 %less, i12 %q, i12 %b
  %ones = call i12 @llvm.ctpop.i12(i12 %least)
  %r = sext i12 %ones to i32
  ret i32 %r
}
