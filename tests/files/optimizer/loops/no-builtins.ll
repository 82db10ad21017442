; from: 22
; to 9: rewritten no-builtins
; to 10: no no-builtins
target triple = "x86_64-unknown-linux-gnu"
define void @clear(ptr %start, ptr %end) mustprogress "no-builtins" {
entry:
  br label %again
again:
  %p = phi ptr [%start, %entry], [%next, %again]
  store i8 0, ptr %p
  %next = getelementptr i8, ptr %p, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %again, label %done
done:
  ret void
}

; --- 9 ---
; LLVM 9 assembly
target triple = "x86_64-unknown-linux-gnu"

define void @clear(i8* %start, i8* %end) #0 {
entry:
  br label %again

again:
  %p = phi i8* [ %start, %entry ], [ %next, %again ]
  store i8 0, i8* %p
  %next = getelementptr i8, i8* %p, i64 1
  %more = icmp ne i8* %next, %end
  call void asm sideeffect "", ""()
  br i1 %more, label %again, label %done

done:
  ret void
}

attributes #0 = { "no-builtins" }
