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
