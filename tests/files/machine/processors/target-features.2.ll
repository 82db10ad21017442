; from: 22
; to 7: rewritten target-features
; to 14: rewritten target-features
target triple = "x86_64-unknown-linux-gnu"
define void @f() "target-cpu"="znver4" {
  ret void
}

; --- 7 ---
; LLVM 7 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="znver1" "target-features"="-slow-shld,+avx512vbmi,+avx512bitalg,+avx512vbmi2,+avx512cd,+avx512dq,+avx512vl,+avx512ifma,+avx512vpopcntdq,+avx512vnni,+vaes,+vpclmulqdq,+gfni,+pku,+invpcid,+clwb,+fast-scalar-fsqrt,+fast-vector-fsqrt,+idivq-to-divl,+shstk,+rdpid,+wbnoinvd" }

; --- 14 ---
; LLVM 14 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
  ret void
}

attributes #0 = { "target-cpu"="znver3" "target-features"="+avx512vbmi,+avx512bitalg,+avx512vbmi2,+avx512bf16,+avx512cd,+avx512dq,+avx512vl,+avx512ifma,+avx512vpopcntdq,+avx512vnni,+gfni,+idivq-to-divl,+shstk" }
