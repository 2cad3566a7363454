; The row overwrites its pivot, so the pivot cannot be loaded again.
; left: 1
; note: is expanded
define void @pivot_overwritten(i32 %n, ptr noalias %a) {
entry:
  %cmp24 = icmp sgt i32 %n, 0
  br i1 %cmp24, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:
  %wide.trip.count30 = zext nneg i32 %n to i64
  br label %for.body6.preheader

for.cond.cleanup:
  ret void

for.body6.preheader:
  %indvars.iv27 = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next28, %for.cond.cleanup5 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv27
  %arrayidx2 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv27
  %0 = load double, ptr %arrayidx2, align 8
  br label %for.body6

for.cond.cleanup5:
  %indvars.iv.next28 = add nuw nsw i64 %indvars.iv27, 1
  %exitcond31.not = icmp eq i64 %indvars.iv.next28, %wide.trip.count30
  br i1 %exitcond31.not, label %for.cond.cleanup, label %for.body6.preheader

for.body6:
  %indvars.iv = phi i64 [ 0, %for.body6.preheader ], [ %indvars.iv.next, %for.body6 ]
  %arrayidx10 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv
  %1 = load double, ptr %arrayidx10, align 8
  %mul = fmul double %0, %1
  store double %mul, ptr %arrayidx10, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count30
  br i1 %exitcond.not, label %for.cond.cleanup5, label %for.body6
}
