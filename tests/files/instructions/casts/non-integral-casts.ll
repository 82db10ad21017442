; from: 22
; to 12: refused non-integral-casts
; to 13: no non-integral-casts
target datalayout = "e-ni:1"
define i64 @f(ptr addrspace(1) %p) {
  %r = ptrtoint ptr addrspace(1) %p to i64
  ret i64 %r
}

; --- 12 ---
; refused: a cast between an integer and a non-integral pointer in @f needs LLVM 13 [non-integral-casts]
