; 11 refuses: a scalable vector in a struct
; 11 refuses: `dllimport` on a weak declaration
; 12 has: extern_weak dllimport
; 12 lacks: noprofile
; 13 has: noprofile
declare extern_weak dllimport void @optional({ <vscale x 2 x i32>, i32 }) noprofile
