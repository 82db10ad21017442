; from: 22
; to 21: rewritten i128-alignment
target triple = "powerpc-ibm-aix"
target datalayout = "E-m:a-p:32:32-Fi32-i64:64-n32-f64:32:64"
@v = global { i32, double } { i32 1, double 2.0 }

; --- 21 ---
; LLVM 21 assembly
target datalayout = "E-m:a-p:32:32-Fi32-i64:64-n32"
target triple = "powerpc-ibm-aix"

@v = global <{ i32, double }> <{ i32 1, double 2.0 }>, align 8
