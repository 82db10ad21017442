; from: 22
; to 11: rewritten machine-intrinsics
; to 18: no machine-intrinsics
target triple = "bpf"
define i64 @pass(i64 %b) {
  %r = call i64 @llvm.bpf.passthrough.i64.i64(i32 0, i64 %b)
  ret i64 %r
}
define i1 @compare(i32 %b, i32 %c) {
  %r = call i1 @llvm.bpf.compare.i32.i32(i32 36, i32 %b, i32 %c)
  ret i1 %r
}
define i32 @field(ptr %a) {
  %r = call i32 (ptr, i1, i8, i8, i8, i1, ...) @llvm.bpf.getelementptr.and.load.i32(ptr elementtype({ i32, i32 }) %a, i1 false, i8 0, i8 1, i8 2, i1 true, i32 0, i32 1)
  ret i32 %r
}

; --- 11 ---
; LLVM 11 assembly
target triple = "bpf"

define i64 @pass(i64 %b) {
  ret i64 %b
}

define i1 @compare(i32 %b, i32 %c) {
  %r = icmp ult i32 %b, %c
  ret i1 %r
}

define i32 @field({ i32, i32 }* %a) {
  %1 = getelementptr { i32, i32 }, { i32, i32 }* %a, i32 0, i32 1
  %r = load i32, i32* %1, align 4
  ret i32 %r
}
