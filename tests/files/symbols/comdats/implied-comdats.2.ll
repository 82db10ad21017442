; from: 3.4
; to 7: encoded implied-comdats
; to nvvm-12.9: no implied-comdats
target triple = "nvptx64-nvidia-cuda"
@v = weak global i32 0
