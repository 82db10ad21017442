; from: 3.4
; to 7: encoded implied-comdats
; to nvvm-12.9: no implied-comdats
target triple = "nvptx64-nvidia-cuda"
@v = weak global i32 0

; --- 7 ---
; LLVM 7 assembly
target triple = "nvptx64-nvidia-cuda"

$v = comdat any

@v = weak global i32 0, comdat
