; from: 3.4
; to 2.9: rewritten atomic-instructions
; to 3.0: no atomic-instructions
define i32 @f(i32* %p) {
  %old = atomicrmw add i32* %p, i32 1 release
  %new = load atomic i32* %p acquire, align 4
  ret i32 %new
}

; --- 2.9 ---
; LLVM 2.9 assembly
define i32 @f(i32* %p) {
  call void @llvm.memory.barrier(i1 true, i1 true, i1 true, i1 true, i1 false)
  %old = call i32 @llvm.atomic.load.add.i32.p0i32(i32* %p, i32 1)
  %new = volatile load i32* %p, align 4
  call void @llvm.memory.barrier(i1 true, i1 true, i1 true, i1 true, i1 false)
  ret i32 %new
}

declare void @llvm.memory.barrier(i1, i1, i1, i1, i1)

declare i32 @llvm.atomic.load.add.i32.p0i32(i32*, i32)
