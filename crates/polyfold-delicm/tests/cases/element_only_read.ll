; x[0] is never stored, so the sum does not borrow it, even for the value that it holds.
; left: 4
define void @element_only_read(i64 %n, ptr noalias %x, ptr noalias %y, ptr noalias %a) {
entry:
  br label %outer

outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %own = getelementptr inbounds double, ptr %x, i64 %i
  %old = load double, ptr %own, align 8
  %is.first = icmp eq i64 %i, 0
  br i1 %is.first, label %join, label %inner

inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %sum = phi double [ %old, %outer ], [ %added, %inner ]
  %from = getelementptr inbounds double, ptr %a, i64 %j
  %term = load double, ptr %from, align 8
  %added = fadd double %sum, %term
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %i
  br i1 %j.more, label %inner, label %join

join:
  %total = phi double [ %old, %outer ], [ %added, %inner ]
  br i1 %is.first, label %latch, label %keep

keep:
  store double %total, ptr %own, align 8
  br label %latch

latch:
  %narrow = fptrunc double %total to float
  %to = getelementptr inbounds float, ptr %y, i64 %i
  store float %narrow, ptr %to, align 4
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %outer, label %exit

exit:
  ret void
}
