; from: 22
; to nvvm-12.9: rewritten nvvm-inline-ptx
; to nvvm-9.2: rewritten nvvm-inline-ptx
define i32 @f(i32 %x, i1 %p) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 1)
  %all = call i1 @llvm.nvvm.vote.all.sync(i32 -1, i1 %p)
  %pair = call { i32, i1 } @llvm.nvvm.shfl.sync.down.i32p(i32 -1, i32 %x, i32 1, i32 31)
  %dot = call i32 @llvm.nvvm.idp4a.u.u(i32 %x, i32 %x, i32 0)
  ret i32 %dot
}

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x, i1 %p) {
  call void @llvm.nvvm.barrier0()
  call void asm sideeffect "bar.sync $0;", "r,~{memory}"(i32 1) #0
  %1 = zext i1 %p to i32
  %2 = call i32 asm sideeffect "{ .reg .pred t0; .reg .pred t1; setp.ne.b32 t0, $2, 0; vote.sync.all.pred t1, t0, $1; selp.b32 $0, 1, 0, t1; }", "=r,r,r,~{memory}"(i32 -1, i32 %1) #0
  %all = trunc i32 %2 to i1
  %3 = call { i32, i32 } asm sideeffect "{ .reg .pred t0; shfl.sync.down.b32 $0|t0, $3, $4, $5, $2; selp.b32 $1, 1, 0, t0; }", "=r,=r,r,r,r,r,~{memory}"(i32 -1, i32 %x, i32 1, i32 31) #0
  %4 = extractvalue { i32, i32 } %3, 0
  %5 = extractvalue { i32, i32 } %3, 1
  %6 = trunc i32 %5 to i1
  %7 = insertvalue { i32, i1 } undef, i32 %4, 0
  %pair = insertvalue { i32, i1 } %7, i1 %6, 1
  %dot = call i32 asm "dp4a.u32.u32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %x, i32 %x, i32 0) #1
  ret i32 %dot
}

declare void @llvm.nvvm.barrier0()

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind readnone }

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}

; --- nvvm-9.2 ---
; LLVM 3.8 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %x, i1 %p) {
  call void @llvm.nvvm.barrier0()
  call void asm sideeffect "bar.sync $0;", "r,~{memory}"(i32 1) #0
  %1 = zext i1 %p to i32
  %2 = call i32 asm sideeffect "{ .reg .pred t0; .reg .pred t1; setp.ne.b32 t0, $2, 0; vote.sync.all.pred t1, t0, $1; selp.b32 $0, 1, 0, t1; }", "=r,r,r,~{memory}"(i32 -1, i32 %1) #0
  %all = trunc i32 %2 to i1
  %3 = call { i32, i32 } asm sideeffect "{ .reg .pred t0; shfl.sync.down.b32 $0|t0, $3, $4, $5, $2; selp.b32 $1, 1, 0, t0; }", "=r,=r,r,r,r,r,~{memory}"(i32 -1, i32 %x, i32 1, i32 31) #0
  %4 = extractvalue { i32, i32 } %3, 0
  %5 = extractvalue { i32, i32 } %3, 1
  %6 = trunc i32 %5 to i1
  %7 = insertvalue { i32, i1 } undef, i32 %4, 0
  %pair = insertvalue { i32, i1 } %7, i1 %6, 1
  %dot = call i32 asm "dp4a.u32.u32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %x, i32 %x, i32 0) #1
  ret i32 %dot
}

declare void @llvm.nvvm.barrier0()

attributes #0 = { nounwind noduplicate }
attributes #1 = { nounwind readnone }
