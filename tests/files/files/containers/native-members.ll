; from: 22
; link: corpus/containers/wasm.a
; to 14: dropped native-members
declare void @start()
