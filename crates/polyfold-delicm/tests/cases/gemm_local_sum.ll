; The sum, its PHI and the zero all move into c[i][j].
; left: 0
; note: is kept in
define void @gemm_local_sum(i64 %n, i64 %m, ptr noalias %c, ptr noalias %a, ptr noalias %b) {
entry:
  %cmp39 = icmp sgt i64 %n, 0
  br i1 %cmp39, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %cmp237 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:
  %i.040 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc18, %for.cond.cleanup3 ]
  br i1 %cmp237, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:
  %0 = mul nuw nsw i64 %i.040, %n
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %0
  %1 = mul nuw nsw i64 %i.040, %m
  %arrayidx12 = getelementptr inbounds nuw double, ptr %c, i64 %1
  br label %for.body8.preheader

for.cond.cleanup:
  ret void

for.body8.preheader:
  %j.038 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc15, %for.cond.cleanup7 ]
  %invariant.gep = getelementptr double, ptr %b, i64 %j.038
  br label %for.body8

for.cond.cleanup3:
  %inc18 = add nuw nsw i64 %i.040, 1
  %exitcond42.not = icmp eq i64 %inc18, %n
  br i1 %exitcond42.not, label %for.cond.cleanup, label %for.cond1.preheader

for.cond.cleanup7:
  %arrayidx13 = getelementptr inbounds nuw double, ptr %arrayidx12, i64 %j.038
  store double %add, ptr %arrayidx13, align 8
  %inc15 = add nuw nsw i64 %j.038, 1
  %exitcond41.not = icmp eq i64 %inc15, %m
  br i1 %exitcond41.not, label %for.cond.cleanup3, label %for.body8.preheader

for.body8:
  %k.036 = phi i64 [ %inc, %for.body8 ], [ 0, %for.body8.preheader ]
  %sum.035 = phi double [ %add, %for.body8 ], [ 0.000000e+00, %for.body8.preheader ]
  %arrayidx9 = getelementptr inbounds nuw double, ptr %arrayidx, i64 %k.036
  %2 = load double, ptr %arrayidx9, align 8
  %3 = mul nuw nsw i64 %k.036, %m
  %gep = getelementptr double, ptr %invariant.gep, i64 %3
  %4 = load double, ptr %gep, align 8
  %mul = fmul double %2, %4
  %add = fadd double %sum.035, %mul
  %inc = add nuw nsw i64 %k.036, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8
}
