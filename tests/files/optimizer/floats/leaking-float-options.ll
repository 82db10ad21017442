; from: 22
; to 3.9: rewritten leaking-float-options
; to 5: no leaking-float-options
define void @f() "no-nans-fp-math"="true" {
  ret void
}
define void @g()  {
  ret void
}

; --- 3.9 ---
; LLVM 3.9 assembly
define void @f() #0 {
  ret void
}

define void @g() #1 {
  ret void
}

attributes #0 = { "no-nans-fp-math"="true" }
attributes #1 = { "no-nans-fp-math"="false" }
