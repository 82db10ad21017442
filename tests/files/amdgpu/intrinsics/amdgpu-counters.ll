; from: 22
; to 18: rewritten amdgpu-counters
; to 14 --allow gpu-processors: rewritten amdgpu-counters
target triple = "amdgcn-amd-amdhsa"
define i64 @f() {
  %t = call i64 @llvm.readsteadycounter()
  ret i64 %t
}
define i64 @recent() "target-cpu"="gfx1100" {
  %t = call i64 @llvm.readsteadycounter()
  ret i64 %t
}

; --- 18 ---
; LLVM 18 assembly
target triple = "amdgcn-amd-amdhsa"

define i64 @f() {
  %t = call i64 @llvm.amdgcn.s.memrealtime()
  ret i64 %t
}

define i64 @recent() #0 {
  %t = call i64 @llvm.amdgcn.s.sendmsg.rtn.i64(i32 131)
  ret i64 %t
}

declare i64 @llvm.amdgcn.s.memrealtime()

declare i64 @llvm.amdgcn.s.sendmsg.rtn.i64(i32)

attributes #0 = { "target-cpu"="gfx1100" }

; --- 14 --allow gpu-processors ---
; LLVM 14 assembly
target triple = "amdgcn-amd-amdhsa"

define i64 @f() {
  %t = call i64 @llvm.amdgcn.s.memrealtime()
  ret i64 %t
}

define i64 @recent() #0 {
  %t = call i64 @llvm.amdgcn.s.memrealtime()
  ret i64 %t
}

declare i64 @llvm.amdgcn.s.memrealtime()

attributes #0 = { "target-cpu"="gfx1100" }
