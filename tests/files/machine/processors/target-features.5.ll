; from: 7
; to 22: rewritten target-features
target triple = "armv7-unknown-linux-gnueabihf"
define void @f() "target-cpu"="generic" "target-features"="+vfp3,+d16" {
  ret void
}
