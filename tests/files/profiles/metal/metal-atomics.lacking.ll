; from: 22
; to metal: refused metal-atomics
target triple = "air64-apple-macosx14.0.0"
define void @f(ptr addrspace(1) %device, ptr %private) {
  fence release
  %wide = atomicrmw add ptr addrspace(1) %device, i64 1 monotonic
  %own = load atomic i32, ptr %private monotonic, align 4
  ret void
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 6, i32 0}
!91 = !{!"Metal", i32 3, i32 1, i32 0}

; --- metal ---
; refused: `atomicrmw` of `i64` in @f [metal-atomics]
; refused: `fence` with an ordering, which needs Metal 3.2 (macOS 15) and not 3.1, in @f [metal-atomics]
; refused: an atomic `load` in address space 0 in @f [metal-atomics]
