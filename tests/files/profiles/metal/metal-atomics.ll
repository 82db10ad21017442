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
