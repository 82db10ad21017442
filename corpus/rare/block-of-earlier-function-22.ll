; Readers up to 3.1 need such an address among the module's constants.
; 3.1 reports: the address of a block of another function
; 3.1 has: blockaddress(@first, %resume)
define void @first() {
  br label %resume
resume:
  ret void
}

define ptr @second() {
  ret ptr blockaddress(@first, %resume)
}
