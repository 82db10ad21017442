; from: 2.9
; to 7: rewritten atomic-intrinsics
; to 2.9: no atomic-intrinsics
declare i32 @llvm.atomic.load.add.i32.p0i32(i32*, i32)
define i32 @f(i32* %p) {
  %old = call i32 @llvm.atomic.load.add.i32.p0i32(i32* %p, i32 1)
  ret i32 %old
}

; --- 7 ---
; LLVM 7 assembly
define i32 @f(i32* %p) {
  %old = atomicrmw add i32* %p, i32 1 monotonic
  ret i32 %old
}
