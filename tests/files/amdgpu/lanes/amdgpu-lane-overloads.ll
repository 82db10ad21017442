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

; --- 18 ---
; LLVM 18 assembly
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-i64:64-n32:64-S32-A5-G1-ni:7:8"
target triple = "amdgcn-amd-amdhsa"

define i64 @f(i64 %x) {
  %1 = bitcast i64 %x to <2 x i32>
  %2 = extractelement <2 x i32> %1, i32 0
  %3 = call i32 @llvm.amdgcn.readfirstlane(i32 %2)
  %4 = extractelement <2 x i32> %1, i32 1
  %5 = call i32 @llvm.amdgcn.readfirstlane(i32 %4)
  %6 = insertelement <2 x i32> undef, i32 %3, i32 0
  %7 = insertelement <2 x i32> %6, i32 %5, i32 1
  %y = bitcast <2 x i32> %7 to i64
  ret i64 %y
}

define half @narrow(half %x, half %old, i32 %lane) {
  %1 = bitcast half %x to i16
  %2 = zext i16 %1 to i32
  %3 = bitcast half %old to i16
  %4 = zext i16 %3 to i32
  %5 = call i32 @llvm.amdgcn.writelane(i32 %2, i32 %lane, i32 %4)
  %6 = trunc i32 %5 to i16
  %y = bitcast i16 %6 to half
  ret half %y
}

define ptr @pointer(ptr %p, i32 %lane) {
  %1 = ptrtoint ptr %p to i64
  %2 = bitcast i64 %1 to <2 x i32>
  %3 = extractelement <2 x i32> %2, i32 0
  %4 = call i32 @llvm.amdgcn.readlane(i32 %3, i32 %lane)
  %5 = extractelement <2 x i32> %2, i32 1
  %6 = call i32 @llvm.amdgcn.readlane(i32 %5, i32 %lane)
  %7 = insertelement <2 x i32> undef, i32 %4, i32 0
  %8 = insertelement <2 x i32> %7, i32 %6, i32 1
  %9 = bitcast <2 x i32> %8 to i64
  %q = inttoptr i64 %9 to ptr
  ret ptr %q
}

declare i32 @llvm.amdgcn.readfirstlane(i32)

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)

declare i32 @llvm.amdgcn.readlane(i32, i32)
