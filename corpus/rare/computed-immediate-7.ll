; 8 has: i8 %order
; 14 refuses: `llvm.x86.sse.pshuf.w` with a computed value for an immediate
declare x86_mmx @llvm.x86.sse.pshuf.w(x86_mmx, i8)

define x86_mmx @shuffle(x86_mmx %words, i8 %order) {
  %shuffled = call x86_mmx @llvm.x86.sse.pshuf.w(x86_mmx %words, i8 %order)
  ret x86_mmx %shuffled
}
