; from: 22
; to 18: rewritten amdgpu-lane-overloads
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8"
define i64 @f(i64 %x) {
  %y = call i64 @llvm.amdgcn.readfirstlane(i64 %x)
  ret i64 %y
}
define half @narrow(half %x, half %old, i32 %lane) {
  %y = call half @llvm.amdgcn.writelane(half %x, i32 %lane, half %old)
  ret half %y
}
define ptr @pointer(ptr %p, i32 %lane) {
  %q = call ptr @llvm.amdgcn.readlane(ptr %p, i32 %lane)
  ret ptr %q
}
