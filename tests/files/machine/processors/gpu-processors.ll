; from: 22
; to 14: refused gpu-processors
; to 14 --allow gpu-processors: dropped gpu-processors
; to 18: no gpu-processors
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-cpu"="gfx1100" {
  ret void
}

; --- 14 ---
; refused: a GPU that the target does not know in @f [gpu-processors]

; --- 14 --allow gpu-processors ---
; LLVM 14 assembly
target triple = "amdgcn-amd-amdhsa"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
