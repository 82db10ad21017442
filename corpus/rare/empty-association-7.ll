; 16 has: !{null}
; 17 lacks: !{null}
; 17 lacks: !{ptr @itself}
; 17 has: !{ptr null}
; 17 has: !{ptr @orphan}
@orphan = global i32 0, !associated !0
@itself = global i32 0, !associated !1
@follower = global i32 0, !associated !2

!0 = !{null}
!1 = !{i32* @itself}
!2 = !{i32* @orphan}
