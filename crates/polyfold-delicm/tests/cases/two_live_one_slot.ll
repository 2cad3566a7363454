; Two values are live at once, and there is one element. The one that is stored gets it.
; left: 2
; note: cannot be kept in
define void @two_live_one_slot(i32 %n, ptr noalias %x, ptr noalias %a) {
entry:
  %cmp24 = icmp sgt i32 %n, 0
  br i1 %cmp24, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %wide.trip.count30 = zext nneg i32 %n to i64
  br label %for.body4.lr.ph

for.body4.lr.ph:
  %indvars.iv27 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next28, %for.cond.cleanup3 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv27
  br label %for.body4

for.cond.cleanup:
  ret void

for.cond.cleanup3:
  %arrayidx8 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv27
  store double %add, ptr %arrayidx8, align 8
  %indvars.iv.next28 = add nuw nsw i64 %indvars.iv27, 1
  %exitcond31.not = icmp eq i64 %indvars.iv.next28, %wide.trip.count30
  br i1 %exitcond31.not, label %for.cond.cleanup, label %for.body4.lr.ph

for.body4:
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %q.022 = phi double [ 2.000000e+00, %for.body4.lr.ph ], [ %p.021, %for.body4 ]
  %p.021 = phi double [ 1.000000e+00, %for.body4.lr.ph ], [ %add, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv
  %0 = load double, ptr %arrayidx6, align 8
  %mul = fmul double %p.021, %0
  %add = fadd double %q.022, %mul
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count30
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4
}
