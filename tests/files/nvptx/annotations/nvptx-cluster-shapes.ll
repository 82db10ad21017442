; from: 22
; to 18: refused nvptx-cluster-shapes
; to 18 --allow nvptx-cluster-shapes: dropped nvptx-cluster-shapes
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k() "nvvm.reqntid"="64" "nvvm.cluster_dim"="2,1,1" "nvvm.maxclusterrank"="4" {
  ret void
}

; --- 18 ---
; refused: the shape of a kernel's clusters needs LLVM 20 [nvptx-cluster-shapes]

; --- 18 --allow nvptx-cluster-shapes ---
; LLVM 18 assembly
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k() {
  ret void
}

!nvvm.annotations = !{!0, !1, !2, !3, !4}

!0 = !{ptr @k, !"reqntidx", i32 64}
!1 = !{ptr @k, !"cluster_dim_x", i32 2}
!2 = !{ptr @k, !"cluster_dim_y", i32 1}
!3 = !{ptr @k, !"cluster_dim_z", i32 1}
!4 = !{ptr @k, !"maxclusterrank", i32 4}
