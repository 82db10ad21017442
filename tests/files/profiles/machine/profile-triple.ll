; from: 22
; to nvvm-12.9: encoded profile-triple
; to spir-1.2: refused profile-triple
; to metal: refused profile-triple
; to qir-1: no profile-triple
target triple = "nvptx64-unknown-unknown"

; --- nvvm-12.9 ---
; LLVM 7 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

!nvvmir.version = !{!0}

!0 = !{i32 2, i32 0, i32 3, i32 1}

; --- spir-1.2 ---
; refused: the triple "nvptx64-unknown-unknown", where spir or spir64 is needed, [profile-triple]

; --- metal ---
; refused: the triple "nvptx64-unknown-unknown", where air64 is needed, [profile-triple]
