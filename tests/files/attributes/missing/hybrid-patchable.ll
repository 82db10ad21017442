; from: 22
; to 22: refused hybrid-patchable
; to 19 --allow hybrid-patchable: dropped hybrid-patchable
; to 22 -S: no hybrid-patchable
target triple = "arm64ec-pc-windows-msvc"
define void @f() hybrid_patchable {
  ret void
}
