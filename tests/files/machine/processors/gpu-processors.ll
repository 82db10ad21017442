; from: 22
; to 14: refused gpu-processors
; to 14 --allow gpu-processors: dropped gpu-processors
; to 18: no gpu-processors
target triple = "amdgcn-amd-amdhsa"
define void @f() "target-cpu"="gfx1100" {
  ret void
}
