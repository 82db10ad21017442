; from: 22
; to nvvm-12.9: refused profile-data-placement
; to 7: no profile-data-placement
target datalayout = "E-i64:32"
target triple = "nvptx64-nvidia-cuda"
@pair = global { i32, i64 } zeroinitializer

; --- nvvm-12.9 ---
; refused: a datalayout with another byte order [profile-data-placement]
