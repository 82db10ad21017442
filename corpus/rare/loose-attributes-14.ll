; 16 has: vscale_range(3,5)
; 17 lacks: vscale_range
; 21 has: "target-features"="+sse,,-avx,"
; 22 has: "target-features"="+sse,-avx"
declare void @tuned() vscale_range(3,5) "target-features"="+sse,,-avx,"
