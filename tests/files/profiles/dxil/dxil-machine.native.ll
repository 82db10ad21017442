; from: 22
; to dxil: rewritten dxil-machine
target triple = "dxil-ms-dx"
define void @main() {
  ret void
}
!dx.shaderModel = !{!90}
!dx.entryPoints = !{!91}
!90 = !{!"cs", i32 6, i32 3}
!91 = !{ptr @main, !"main", null, null, !{i32 0, i64 8388608}}
