; from: 22
; to 3.8: dropped marked-allocas
; to 3.9: no marked-allocas
define void @f() {
  %slot = alloca swifterror ptr
  ret void
}

; --- 3.8 ---
; LLVM 3.8 assembly
define void @f() {
  %slot = alloca i8*, align 8
  ret void
}
