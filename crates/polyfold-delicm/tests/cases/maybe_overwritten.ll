; A store under a branch on data does not make the one before it needless.
; left: 0
define void @maybe_overwritten(ptr noalias %x, ptr noalias %y, ptr noalias %flags) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %own = getelementptr inbounds double, ptr %x, i64 %i
  store double 1.0, ptr %own, align 8
  %from = getelementptr inbounds i64, ptr %flags, i64 %i
  %k = load i64, ptr %from, align 8
  %is.set = icmp sgt i64 %k, 0
  br i1 %is.set, label %then, label %latch

then:
  store double 2.0, ptr %own, align 8
  br label %latch

latch:
  %seen = load double, ptr %own, align 8
  %to = getelementptr inbounds double, ptr %y, i64 %i
  store double %seen, ptr %to, align 8
  store double 3.0, ptr %own, align 8
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 16
  br i1 %more, label %loop, label %exit

exit:
  ret void
}
