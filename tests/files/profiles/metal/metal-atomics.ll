; from: 22
; to metal: rewritten metal-atomics
target triple = "air64-apple-macosx15.0.0"
define i1 @f(ptr addrspace(1) %device, ptr addrspace(3) %group, float %x) {
  fence syncscope("workgroup") acquire
  store atomic i32 1, ptr addrspace(1) %device release, align 4
  %seen = load atomic float, ptr addrspace(3) %group acquire, align 4
  %least = atomicrmw min ptr addrspace(1) %device, i32 2 monotonic
  %sum = atomicrmw fadd ptr addrspace(1) %device, float %x monotonic
  %looped = atomicrmw fadd ptr addrspace(3) %group, float %x monotonic
  %pair = cmpxchg ptr addrspace(1) %device, i32 3, i32 4 monotonic monotonic
  %stored = extractvalue { i32, i1 } %pair, 1
  ret i1 %stored
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx15.0.0"

define i1 @f(i32 addrspace(1)* %device, i32 addrspace(3)* %group, float %x) {
  %1 = alloca i32
  %2 = alloca i32
  %3 = bitcast i32 addrspace(1)* %device to float addrspace(1)*
  call void @air.atomic.fence(i32 3, i32 5, i32 1)
  call void @air.atomic.fence(i32 3, i32 5, i32 2)
  call void @air.atomic.global.store.i32(i32 addrspace(1)* %device, i32 1, i32 0, i32 2, i1 true)
  %4 = call i32 @air.atomic.local.load.i32(i32 addrspace(3)* %group, i32 0, i32 1, i1 true)
  %seen = bitcast i32 %4 to float
  call void @air.atomic.fence(i32 3, i32 5, i32 2)
  %least = call i32 @air.atomic.global.min.s.i32(i32 addrspace(1)* %device, i32 2, i32 0, i32 2, i1 true)
  %sum = call float @air.atomic.global.add.f32(float addrspace(1)* %3, float %x, i32 0, i32 2, i1 true)
  %5 = call i32 @air.atomic.local.load.i32(i32 addrspace(3)* %group, i32 0, i32 1, i1 true)
  br label %6

6:
  %7 = phi i32 [ %5, %0 ], [ %11, %6 ]
  %looped = bitcast i32 %7 to float
  %8 = fadd float %looped, %x
  %9 = bitcast float %8 to i32
  store i32 %7, i32* %1, align 4
  %10 = call i32 @air.atomic.local.cmpxchg.weak.i32(i32 addrspace(3)* %group, i32* %1, i32 %9, i32 0, i32 0, i32 1, i1 true)
  %11 = load i32, i32* %1, align 4
  %12 = icmp eq i32 %11, %7
  br i1 %12, label %13, label %6

13:
  store i32 3, i32* %2, align 4
  %14 = call i32 @air.atomic.global.cmpxchg.weak.i32(i32 addrspace(1)* %device, i32* %2, i32 4, i32 0, i32 0, i32 2, i1 true)
  %15 = load i32, i32* %2, align 4
  %16 = icmp eq i32 %15, 3
  %17 = insertvalue { i32, i1 } undef, i32 %15, 0
  %pair = insertvalue { i32, i1 } %17, i1 %16, 1
  %stored = extractvalue { i32, i1 } %pair, 1
  ret i1 %stored
}

declare void @air.atomic.fence(i32, i32, i32) #0

declare void @air.atomic.global.store.i32(i32 addrspace(1)*, i32, i32, i32, i1) #0

declare i32 @air.atomic.local.load.i32(i32 addrspace(3)*, i32, i32, i1) #0

declare i32 @air.atomic.global.min.s.i32(i32 addrspace(1)*, i32, i32, i32, i1) #0

declare float @air.atomic.global.add.f32(float addrspace(1)*, float, i32, i32, i1) #0

declare i32 @air.atomic.local.cmpxchg.weak.i32(i32 addrspace(3)*, i32*, i32, i32, i32, i32, i1) #0

declare i32 @air.atomic.global.cmpxchg.weak.i32(i32 addrspace(1)*, i32*, i32, i32, i32, i32, i1) #0

attributes #0 = { nounwind }

!air.version = !{!0}
!air.language_version = !{!1}

!0 = !{i32 2, i32 7, i32 0}
!1 = !{!"Metal", i32 3, i32 2, i32 0}
