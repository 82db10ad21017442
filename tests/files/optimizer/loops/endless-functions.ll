; from: 22
; to 11: rewritten endless-functions
; to 5: rewritten endless-functions
; to 12: no endless-functions
define void @f() {
  br label %again
again:
  br label %again
}
define void @g() mustprogress {
  call void @g()
  ret void
}

; --- 11 ---
; LLVM 11 assembly
define void @f() {
  call void @llvm.sideeffect()
  br label %again

again:
  br label %again
}

define void @g() {
  call void @g()
  ret void
}

declare void @llvm.sideeffect()

; --- 5 ---
; LLVM 5 assembly
define void @f() {
  call void asm sideeffect "", ""()
  br label %again

again:
  br label %again
}

define void @g() {
  call void @g()
  ret void
}
