; from: 22
; to 3.8: rewritten intrinsics-as-assembly
; to 7: no intrinsics-as-assembly
target triple = "armv8a-unknown-linux-gnueabihf"
define i32 @f(i32 %a, i32 %b) {
  %r = call i32 @llvm.arm.qadd8(i32 %a, i32 %b)
  ret i32 %r
}

; --- 3.8 ---
; LLVM 3.8 assembly
target triple = "armv8a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %r = call i32 asm sideeffect "qadd8 $0, $1, $2", "=r,r,r"(i32 %a, i32 %b) #0
  ret i32 %r
}

attributes #0 = { nounwind }
