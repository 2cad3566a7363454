; A double does not fit into a float.
; left: 3
; note: the elements are too small
define void @narrow_slot(i32 %n, ptr noalias %x, ptr noalias %a) {
entry:
  %cmp22 = icmp sgt i32 %n, 0
  br i1 %cmp22, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %wide.trip.count28 = zext nneg i32 %n to i64
  br label %for.body4.lr.ph

for.body4.lr.ph:
  %indvars.iv25 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next26, %for.cond.cleanup3 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv25
  br label %for.body4

for.cond.cleanup:
  ret void

for.cond.cleanup3:
  %conv = fptrunc double %add to float
  %arrayidx8 = getelementptr inbounds nuw float, ptr %x, i64 %indvars.iv25
  store float %conv, ptr %arrayidx8, align 4
  %indvars.iv.next26 = add nuw nsw i64 %indvars.iv25, 1
  %exitcond29.not = icmp eq i64 %indvars.iv.next26, %wide.trip.count28
  br i1 %exitcond29.not, label %for.cond.cleanup, label %for.body4.lr.ph

for.body4:
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %sum.020 = phi double [ 0.000000e+00, %for.body4.lr.ph ], [ %add, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv
  %0 = load double, ptr %arrayidx6, align 8
  %add = fadd double %sum.020, %0
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count28
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4
}
