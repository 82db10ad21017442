; 7 has: "stc\0A\09setc ${0:b}", "=q,~{flags}"
; 14 has: "={@ccc}"
target triple = "x86_64-unknown-linux-gnu"
define i8 @f() {
  %carry = call i8 asm "stc", "={@ccc}"()
  ret i8 %carry
}
