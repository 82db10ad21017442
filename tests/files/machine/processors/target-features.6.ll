; from: 14
; to 22: rewritten target-features
target triple = "wasm32"
define void @f() "target-cpu"="generic" "target-features"="+simd128" {
  ret void
}

; --- 22 ---
; LLVM 22 assembly
target triple = "wasm32"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="generic" "target-features"="+simd128,-nontrapping-fptoint,-sign-ext,-bulk-memory,-multivalue,-mutable-globals,-reference-types,-bulk-memory-opt,-call-indirect-overlong" }
