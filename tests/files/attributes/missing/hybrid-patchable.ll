; from: 22
; to 22: refused hybrid-patchable
; to 19 --allow hybrid-patchable: dropped hybrid-patchable
; to 22 -S: no hybrid-patchable
target triple = "arm64ec-pc-windows-msvc"
define void @f() hybrid_patchable {
  ret void
}

; --- 22 ---
; refused: the `hybrid_patchable` attribute in bitcode in @f [hybrid-patchable]

; --- 19 --allow hybrid-patchable ---
; LLVM 19 assembly
target triple = "arm64ec-pc-windows-msvc"

define void @f() {
  ret void
}
