; LICM has hoisted alpha * a[i][k] out of the inner loop.
; left: 0
; note: is computed again
define void @hoisted_factor(i32 %n, ptr noalias %c, ptr noalias %a, ptr noalias %b, double %alpha) {
entry:
  %cmp41 = icmp sgt i32 %n, 0
  br i1 %cmp41, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %wide.trip.count52 = zext nneg i32 %n to i64
  br label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:
  %indvars.iv49 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next50, %for.cond.cleanup3 ]
  %arrayidx = getelementptr inbounds nuw [16 x double], ptr %a, i64 %indvars.iv49
  %arrayidx17 = getelementptr inbounds nuw [16 x double], ptr %c, i64 %indvars.iv49
  br label %for.cond5.preheader

for.cond.cleanup:
  ret void

for.cond5.preheader:
  %indvars.iv44 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next45, %for.cond.cleanup7 ]
  %arrayidx10 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %indvars.iv44
  %0 = load double, ptr %arrayidx10, align 8
  %mul = fmul double %alpha, %0
  %arrayidx12 = getelementptr inbounds nuw [16 x double], ptr %b, i64 %indvars.iv44
  br label %for.body8

for.cond.cleanup3:
  %indvars.iv.next50 = add nuw nsw i64 %indvars.iv49, 1
  %exitcond53.not = icmp eq i64 %indvars.iv.next50, %wide.trip.count52
  br i1 %exitcond53.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph

for.cond.cleanup7:
  %indvars.iv.next45 = add nuw nsw i64 %indvars.iv44, 1
  %exitcond48.not = icmp eq i64 %indvars.iv.next45, %wide.trip.count52
  br i1 %exitcond48.not, label %for.cond.cleanup3, label %for.cond5.preheader

for.body8:
  %indvars.iv = phi i64 [ 0, %for.cond5.preheader ], [ %indvars.iv.next, %for.body8 ]
  %arrayidx14 = getelementptr inbounds nuw double, ptr %arrayidx12, i64 %indvars.iv
  %1 = load double, ptr %arrayidx14, align 8
  %mul15 = fmul double %mul, %1
  %arrayidx19 = getelementptr inbounds nuw double, ptr %arrayidx17, i64 %indvars.iv
  %2 = load double, ptr %arrayidx19, align 8
  %add = fadd double %2, %mul15
  store double %add, ptr %arrayidx19, align 8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count52
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8
}
