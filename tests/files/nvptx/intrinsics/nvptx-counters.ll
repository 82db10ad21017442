; from: 22
; to 18: rewritten nvptx-counters
target triple = "nvptx64-nvidia-cuda"
define i64 @f() {
  %a = call i64 @llvm.readcyclecounter()
  %b = call i64 @llvm.readsteadycounter()
  ret i64 %b
}

; --- 18 ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define i64 @f() {
  %a = call i64 asm sideeffect "mov.u64 $0, %clock64;", "=l,~{memory}"() #0
  %b = call i64 asm sideeffect "mov.u64 $0, %globaltimer;", "=l,~{memory}"() #0
  ret i64 %b
}

attributes #0 = { convergent nounwind }
