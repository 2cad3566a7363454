; x[i] is read after the loop, so it cannot hold the sum.
; left: 3
; note: cannot be kept in
; note: is expanded
define void @old_value_read_after(i32 %n, ptr noalias %x, ptr noalias %a) {
entry:
  %cmp27 = icmp sgt i32 %n, 0
  br i1 %cmp27, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %wide.trip.count33 = zext nneg i32 %n to i64
  br label %for.body4.lr.ph

for.body4.lr.ph:
  %indvars.iv30 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next31, %for.cond.cleanup3 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv30
  br label %for.body4

for.cond.cleanup:
  ret void

for.cond.cleanup3:
  %arrayidx8 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv30
  %0 = load double, ptr %arrayidx8, align 8
  %mul = fmul double %0, 3.000000e+00
  %add9 = fadd double %add, %mul
  store double %add9, ptr %arrayidx8, align 8
  %indvars.iv.next31 = add nuw nsw i64 %indvars.iv30, 1
  %exitcond34.not = icmp eq i64 %indvars.iv.next31, %wide.trip.count33
  br i1 %exitcond34.not, label %for.cond.cleanup, label %for.body4.lr.ph

for.body4:
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %sum.025 = phi double [ 0.000000e+00, %for.body4.lr.ph ], [ %add, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv
  %1 = load double, ptr %arrayidx6, align 8
  %add = fadd double %sum.025, %1
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count33
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4
}
