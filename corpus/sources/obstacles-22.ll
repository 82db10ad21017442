; Three things that LLVM 7 lacks, each in a function of its own. Only `bfloat` can be rewritten.
define <vscale x 4 x i32> @scalable(<vscale x 4 x i32> %v) {
  %sum = add <vscale x 4 x i32> %v, %v
  ret <vscale x 4 x i32> %sum
}
define bfloat @brain(bfloat %x) {
  ret bfloat %x
}
define void @jump() {
  callbr void asm "jmp ${0:l}", "!i"() to label %next [label %away]
next:
  ret void
away:
  ret void
}
