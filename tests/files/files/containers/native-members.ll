; from: 22
; link: corpus/containers/wasm.a
; to 14: dropped native-members
declare void @start()

; --- 14 ---
; dropped: linked(native-wasm.o), which is native code and has to be linked apart [native-members]
