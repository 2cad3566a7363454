; Returns the last element that it has read.
; left: 0
; note: is loaded from
define i64 @last_loaded(i64 %n, ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %a, i64 %i
  %value = load i64, ptr %from
  %to = getelementptr i64, ptr %b, i64 %i
  store i64 %value, ptr %to
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %value
}
