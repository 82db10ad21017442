; from: 22
; to 6: refused shadow-stack
; to 6 --allow shadow-stack: dropped shadow-stack
; to 7: no shadow-stack
target triple = "aarch64-unknown-linux-gnu"
define void @f() shadowcallstack {
  ret void
}
