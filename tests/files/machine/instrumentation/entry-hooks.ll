; from: 22
; to 5: rewritten entry-hooks
; to 6: no entry-hooks
target triple = "x86_64-unknown-linux-gnu"
define void @f() "instrument-function-entry-inlined"="mcount" "instrument-function-exit"="__cyg_profile_func_exit" {
  ret void
}

; --- 5 ---
; LLVM 5 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
  call void @mcount()
  %1 = call i8* @llvm.returnaddress(i32 0)
  call void @__cyg_profile_func_exit(void ()* @f, i8* %1)
  ret void
}

declare void @mcount() #0

declare i8* @llvm.returnaddress(i32)

declare void @__cyg_profile_func_exit(void ()*, i8*) #0

attributes #0 = { nounwind }
