; from: 22
; to metal: rewritten metal-atomics
target triple = "air64-apple-macosx27.0.0"
define i32 @f(ptr addrspace(1) %device) {
  %old = atomicrmw add ptr addrspace(1) %device, i32 1 monotonic
  ret i32 %old
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 9, i32 0}
!91 = !{!"Metal", i32 4, i32 1, i32 0}

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx27.0.0"

define i32 @f(i32 addrspace(1)* %device) {
  %old = call i32 @air.atomic.global.add.u.i32(i32 addrspace(1)* %device, i32 1, i32 0, i32 2, i32 0, i1 true)
  ret i32 %old
}

declare i32 @air.atomic.global.add.u.i32(i32 addrspace(1)*, i32, i32, i32, i32, i1) #0

attributes #0 = { nounwind }

!air.version = !{!0}
!air.language_version = !{!1}

!0 = !{i32 2, i32 9, i32 0}
!1 = !{!"Metal", i32 4, i32 1, i32 0}
