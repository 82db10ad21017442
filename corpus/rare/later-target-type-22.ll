; 18 refuses: the type `target("riscv.vector.tuple")`
; 20 has: alloca target("riscv.vector.tuple"
define void @f() {
  %pair = alloca target("riscv.vector.tuple", <vscale x 8 x i8>, 2)
  ret void
}
