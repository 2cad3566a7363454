; The sum runs through all rows, and is returned.
; left: 0
define double @sum_escapes(i32 %n, ptr noalias %x, ptr noalias %a) {
entry:
  %cmp23 = icmp sgt i32 %n, 0
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %wide.trip.count31 = zext nneg i32 %n to i64
  br label %for.body4.lr.ph

for.body4.lr.ph:
  %indvars.iv28 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next29, %for.cond.cleanup3 ]
  %sum.024 = phi double [ 0.000000e+00, %for.cond1.preheader.lr.ph ], [ %add, %for.cond.cleanup3 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv28
  br label %for.body4

for.cond.cleanup:
  %sum.0.lcssa = phi double [ 0.000000e+00, %entry ], [ %add, %for.cond.cleanup3 ]
  ret double %sum.0.lcssa

for.cond.cleanup3:
  %arrayidx8 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv28
  store double %add, ptr %arrayidx8, align 8
  %indvars.iv.next29 = add nuw nsw i64 %indvars.iv28, 1
  %exitcond32.not = icmp eq i64 %indvars.iv.next29, %wide.trip.count31
  br i1 %exitcond32.not, label %for.cond.cleanup, label %for.body4.lr.ph

for.body4:
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %sum.121 = phi double [ %sum.024, %for.body4.lr.ph ], [ %add, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv
  %0 = load double, ptr %arrayidx6, align 8
  %add = fadd double %sum.121, %0
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count31
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4
}
