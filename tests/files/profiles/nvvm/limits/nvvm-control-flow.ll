; from: 22
; to nvvm-12.9: refused nvvm-control-flow
define void @f(ptr %address) {
  indirectbr ptr %address, [label %done]
done:
  ret void
}

; --- nvvm-12.9 ---
; refused: `indirectbr` on a GPU in @f [nvvm-control-flow]
