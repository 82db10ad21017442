; 7 refuses: a cast between an integer and a non-integral pointer
; 12 refuses: a cast between an integer and a non-integral pointer
; 14 has: ptrtoint
target datalayout = "e-ni:3"
define i64 @f(ptr addrspace(3) %object) {
  %address = ptrtoint ptr addrspace(3) %object to i64
  ret i64 %address
}
