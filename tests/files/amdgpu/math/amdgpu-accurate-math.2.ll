; from: 22
; to 3.8: refused amdgpu-accurate-math
target triple = "amdgcn-amd-amdhsa"
define double @root(double %x) {
  %y = call double @llvm.sqrt(double %x)
  ret double %y
}

; --- 3.8 ---
; refused: `llvm.amdgcn.rsq` in @root needs LLVM 3.9 [amdgpu-accurate-math]
