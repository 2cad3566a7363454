; The loop reads x[j], which is x[i] once in each row.
; left: 3
; note: the accumulator that it comes from
define void @target_read_inside(i32 %n, ptr noalias %x, ptr noalias %a) {
entry:
  %cmp26 = icmp sgt i32 %n, 0
  br i1 %cmp26, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %wide.trip.count32 = zext nneg i32 %n to i64
  br label %for.body4.lr.ph

for.body4.lr.ph:
  %indvars.iv29 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next30, %for.cond.cleanup3 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv29
  br label %for.body4

for.cond.cleanup:
  ret void

for.cond.cleanup3:
  %arrayidx10 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv29
  store double %add, ptr %arrayidx10, align 8
  %indvars.iv.next30 = add nuw nsw i64 %indvars.iv29, 1
  %exitcond33.not = icmp eq i64 %indvars.iv.next30, %wide.trip.count32
  br i1 %exitcond33.not, label %for.cond.cleanup, label %for.body4.lr.ph

for.body4:
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %sum.024 = phi double [ 0.000000e+00, %for.body4.lr.ph ], [ %add, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv
  %0 = load double, ptr %arrayidx6, align 8
  %arrayidx8 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv
  %1 = load double, ptr %arrayidx8, align 8
  %mul = fmul double %0, %1
  %add = fadd double %sum.024, %mul
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count32
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4
}
