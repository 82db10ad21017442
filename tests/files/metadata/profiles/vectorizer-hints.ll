; input: corpus/rare/loop-hints-3.4.bc
; to 7: rewritten vectorizer-hints
; to 3.5: no vectorizer-hints
