; 7 refuses: a condition flag as an output of inline assembly
; 14 has: "={@ccc}"
target triple = "x86_64-unknown-linux-gnu"
define i8 @f() {
  %carry = call i8 asm "stc", "={@ccc}"()
  ret i8 %carry
}
