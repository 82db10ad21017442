; from: 22
; to 3.4: refused dll-storage-and-linkage
; to 3.5: no dll-storage-and-linkage
@g = weak_odr dllexport global i32 0

; --- 3.4 ---
; refused: DLL storage apart from linkage in @g needs LLVM 3.5 [dll-storage-and-linkage]
