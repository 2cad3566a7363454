; The first row bypasses the inner loop, so the sum arrives over two edges.
; left: 0
define void @forward_solve(i32 %n, ptr noalias %x, ptr noalias %l, ptr noalias %b) {
entry:
  %cmp43 = icmp sgt i32 %n, 0
  br i1 %cmp43, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:
  %wide.trip.count49 = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:
  ret void

for.body:
  %indvars.iv46 = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next47, %for.cond.cleanup5 ]
  %arrayidx = getelementptr inbounds nuw double, ptr %b, i64 %indvars.iv46
  %0 = load double, ptr %arrayidx, align 8
  %arrayidx2 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv46
  store double %0, ptr %arrayidx2, align 8
  %cmp441.not = icmp eq i64 %indvars.iv46, 0
  br i1 %cmp441.not, label %for.cond.cleanup5, label %for.body6.lr.ph

for.body6.lr.ph:
  %arrayidx8 = getelementptr inbounds nuw [16 x double], ptr %l, i64 %indvars.iv46
  br label %for.body6

for.cond.cleanup5:
  %1 = phi double [ %0, %for.body ], [ %sub, %for.body6 ]
  %arrayidx16 = getelementptr inbounds nuw [16 x double], ptr %l, i64 %indvars.iv46
  %arrayidx18 = getelementptr inbounds nuw double, ptr %arrayidx16, i64 %indvars.iv46
  %2 = load double, ptr %arrayidx18, align 8
  %mul21 = fmul double %2, %1
  store double %mul21, ptr %arrayidx2, align 8
  %indvars.iv.next47 = add nuw nsw i64 %indvars.iv46, 1
  %exitcond50.not = icmp eq i64 %indvars.iv.next47, %wide.trip.count49
  br i1 %exitcond50.not, label %for.cond.cleanup, label %for.body

for.body6:
  %indvars.iv = phi i64 [ 0, %for.body6.lr.ph ], [ %indvars.iv.next, %for.body6 ]
  %3 = phi double [ %0, %for.body6.lr.ph ], [ %sub, %for.body6 ]
  %arrayidx10 = getelementptr inbounds nuw double, ptr %arrayidx8, i64 %indvars.iv
  %4 = load double, ptr %arrayidx10, align 8
  %arrayidx12 = getelementptr inbounds nuw double, ptr %x, i64 %indvars.iv
  %5 = load double, ptr %arrayidx12, align 8
  %mul = fmul double %4, %5
  %sub = fsub double %3, %mul
  store double %sub, ptr %arrayidx2, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %indvars.iv46
  br i1 %exitcond.not, label %for.cond.cleanup5, label %for.body6
}
