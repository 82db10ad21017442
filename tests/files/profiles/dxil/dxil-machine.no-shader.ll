; from: 22
; to dxil: refused dxil-machine
target triple = "dxil-ms-dx"
define void @main() {
  ret void
}

; --- dxil ---
; refused: a module without `!dx.shaderModel` and `!dx.entryPoints` [dxil-machine]
