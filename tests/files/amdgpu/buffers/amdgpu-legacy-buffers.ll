; from: 14
; to 22: rewritten amdgpu-legacy-buffers
target triple = "amdgcn-amd-amdhsa"
declare float @llvm.amdgcn.buffer.load.f32(<4 x i32>, i32, i32, i1, i1)
declare i32 @llvm.amdgcn.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i1)
define float @f(<4 x i32> %buffer, i32 %index, i32 %at) {
  %old = call i32 @llvm.amdgcn.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 %index, i32 %at, i1 true)
  %x = call float @llvm.amdgcn.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 %at, i1 true, i1 false)
  ret float %x
}

; --- 22 ---
; LLVM 22 assembly
target triple = "amdgcn-amd-amdhsa"

define float @f(<4 x i32> %buffer, i32 %index, i32 %at) {
  %old = call i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 %index, i32 %at, i32 0, i32 2)
  %x = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %at, i32 0, i32 1)
  ret float %x
}

declare i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32, i32)

declare float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32>, i32, i32, i32)
