; from: 22
; to 5: rewritten intrinsics-as-assembly
; to 14: no intrinsics-as-assembly
target triple = "x86_64-unknown-linux-gnu"
define <16 x i8> @affine(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> @llvm.x86.vgf2p8affineqb.128(<16 x i8> %a, <16 x i8> %b, i8 3)
  ret <16 x i8> %r
}
define void @flush(ptr %a) {
  call void @llvm.x86.clwb(ptr %a)
  ret void
}
define ptr @self() {
  %r = call ptr @llvm.thread.pointer.p0()
  ret ptr %r
}
