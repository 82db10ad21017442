; 3.8 has: %error = alloca i8*, align 8
; 3.4 reports: `inalloca` or `swifterror` on an `alloca`
; 7 has: alloca swifterror
define void @f() {
  %error = alloca swifterror ptr, align 8
  %arguments = alloca inalloca i32, align 4
  ret void
}
