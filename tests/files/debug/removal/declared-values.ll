; from: 3.4
; to 7: refused declared-values
; to 3.4: no declared-values
declare void @llvm.dbg.declare(metadata, metadata)
define void @f(i32* %p) {
  call void @llvm.dbg.declare(metadata !{i32* %p}, metadata !{i32* %p})
  ret void
}

; --- 7 ---
; refused: a call to `llvm.dbg.declare` whose variable is a value, not debug info in @f needs LLVM 3.6 or older [declared-values]
