; input: corpus/rare/loop-hints-3.4.bc
; to 7: rewritten vectorizer-hints
; to 3.5: no vectorizer-hints

; --- 7 ---
; rewritten: a loop hint named `llvm.vectorizer.*` (2 times), which LLVM 3.5 was the last to have [vectorizer-hints]
