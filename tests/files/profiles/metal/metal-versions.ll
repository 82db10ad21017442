; from: 22
; to metal: rewritten metal-versions
; to metal-macos12.3: rewritten metal-versions
target triple = "air64-apple-macosx14.0.0"
