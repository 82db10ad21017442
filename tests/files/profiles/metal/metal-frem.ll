; from: 22
; to metal: rewritten metal-frem
target triple = "air64-apple-macosx15.0.0"
define float @f(float %x, float %y) {
  %rest = frem float %x, %y
  ret float %rest
}
!air.version = !{!90}
!air.language_version = !{!91}
!90 = !{i32 2, i32 7, i32 0}
!91 = !{!"Metal", i32 3, i32 2, i32 0}

; --- metal ---
; LLVM 14 assembly
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "air64-apple-macosx15.0.0"

define float @f(float %x, float %y) {
  %rest = call float @air.fmod.f32(float %x, float %y)
  ret float %rest
}

declare float @air.fmod.f32(float, float) #0

attributes #0 = { nounwind willreturn readnone }

!air.version = !{!0}
!air.language_version = !{!1}

!0 = !{i32 2, i32 7, i32 0}
!1 = !{!"Metal", i32 3, i32 2, i32 0}
