; from: 3.4
; to 7: encoded implied-comdats
; to 3.6: no implied-comdats
target triple = "x86_64-unknown-linux-gnu"
define linkonce_odr void @f() {
  ret void
}
