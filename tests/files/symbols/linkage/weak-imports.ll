; from: 22
; to 11: refused weak-imports
; to 12: no weak-imports
declare extern_weak dllimport void @f()

; --- 11 ---
; refused: `dllimport` on a weak declaration in @f needs LLVM 12 [weak-imports]
