; from: 22
; to 9: rewritten fp128-registers
; to 10: no fp128-registers
target triple = "x86_64-unknown-linux-gnu"
define fp128 @f(fp128 %x) {
  ret fp128 %x
}
define void @g() "target-cpu"="x86-64" {
  ret void
}

; --- 9 ---
; LLVM 9 assembly
target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(fp128 %x) #0 {
  ret fp128 %x
}

define void @g() #1 {
  ret void
}

attributes #0 = { "target-features"="+mmx" }
attributes #1 = { "target-cpu"="x86-64" }
