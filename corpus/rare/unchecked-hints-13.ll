; 22 lacks: "nonnull"
; 22 has: "noundef"(
; 18 has: "nonnull"
; 23 lacks: "nofree"(
; 22 lacks: !prof
; 14 lacks: !noalias
; 14 has: !alias.scope
; 23 lacks: !noundef
; 18 has: "vector-function-abi-variant"="_ZGV_LLVM_N2v_root(root_pair)"
@llvm.compiler.used = appending global [2 x i8*] [i8* bitcast (<2 x double> (<2 x double>)* @root_pair to i8*), i8* bitcast (<vscale x 2 x double> (<vscale x 2 x double>)* @root_all to i8*)], section "llvm.metadata"
define void @f(i1 %holds, i8* %p) {
  call void @llvm.assume(i1 %holds) [ "nonnull"(i8* %p) ]
  call void @llvm.assume(i1 true) [ "noundef"(i8* %p), "nofree"(i8* %p) ]
  store i8 0, i8* %p, !noalias !1, !alias.scope !2
  %root = call double @root(double 2.0) "vector-function-abi-variant"="_ZGV_LLVM_Nxv_root(root_all),_ZGV_LLVM_N2v_root(root_pair)", !noundef !{}
  br i1 %holds, label %done, label %done, !prof !0
done:
  ret void
}
declare void @llvm.assume(i1)
declare double @root(double)
declare <2 x double> @root_pair(<2 x double>)
declare <vscale x 2 x double> @root_all(<vscale x 2 x double>)
!0 = !{!"guesses", i32 1, i32 2}
!1 = distinct !{!1}
!2 = !{!3}
!3 = distinct !{!3, !4}
!4 = distinct !{!4}
