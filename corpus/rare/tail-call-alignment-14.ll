; 10 lacks: align 8
; 10 reports: `align` on only one side of a `musttail` call
; 11 has: musttail call void @callee(i8* align 8 %pointer)
declare void @callee(i8*)

define void @forward(i8* %pointer) {
  musttail call void @callee(i8* align 8 %pointer)
  ret void
}
