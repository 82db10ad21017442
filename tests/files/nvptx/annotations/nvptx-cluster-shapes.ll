; from: 22
; to 18: refused nvptx-cluster-shapes
; to 18 --allow nvptx-cluster-shapes: dropped nvptx-cluster-shapes
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k() "nvvm.reqntid"="64" "nvvm.cluster_dim"="2,1,1" "nvvm.maxclusterrank"="4" {
  ret void
}
