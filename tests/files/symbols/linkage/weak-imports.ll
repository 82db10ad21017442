; from: 22
; to 11: refused weak-imports
; to 12: no weak-imports
declare extern_weak dllimport void @f()
