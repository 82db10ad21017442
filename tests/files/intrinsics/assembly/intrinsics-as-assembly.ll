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

; --- 5 ---
; LLVM 5 assembly
target triple = "x86_64-unknown-linux-gnu"

define <16 x i8> @affine(<16 x i8> %a, <16 x i8> %b) {
  %r = call <16 x i8> asm ".byte 0x66, 0x0f, 0x3a, 0xce, 0xc1, ${3:c} /* gf2p8affineqb */", "={xmm0},{xmm0},{xmm1},i"(<16 x i8> %a, <16 x i8> %b, i8 3) #0
  ret <16 x i8> %r
}

define void @flush(i8* %a) {
  call void asm sideeffect ".byte 0x66, 0x0f, 0xae, 0x37 /* clwb */", "{di},~{memory}"(i8* %a) #0
  ret void
}

define i8* @self() {
  %r = call i8* asm sideeffect "movq %fs:0, $0", "=r"() #0
  ret i8* %r
}

attributes #0 = { nounwind }
