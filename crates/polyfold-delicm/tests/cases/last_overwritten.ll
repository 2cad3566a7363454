; Returns the last element that it has read, which it then overwrites.
; left: 1
define i64 @last_overwritten(i64 %n, ptr noalias %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i64, ptr %a, i64 %i
  %value = load i64, ptr %from
  store i64 %i, ptr %from
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i64 %value
}
