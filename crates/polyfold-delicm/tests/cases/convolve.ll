; One accumulator runs through two loops.
; left: 0
; note: is kept in
define void @convolve(i32 %n, i32 %w, ptr noalias %out, ptr noalias %in, ptr noalias %f) {
entry:
  %cmp58 = icmp sgt i32 %n, 0
  br i1 %cmp58, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %cmp652 = icmp sgt i32 %w, 0
  %wide.trip.count76 = zext nneg i32 %n to i64
  %wide.trip.count66 = zext nneg i32 %w to i64
  br label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:
  %indvars.iv73 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next74, %for.cond.cleanup3 ]
  %arrayidx25 = getelementptr inbounds nuw [16 x float], ptr %out, i64 %indvars.iv73
  %invariant.gep78 = getelementptr inbounds nuw [32 x float], ptr %in, i64 %indvars.iv73
  br label %for.cond5.preheader

for.cond.cleanup:
  ret void

for.cond5.preheader:
  %indvars.iv68 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next69, %for.cond.cleanup7 ]
  br i1 %cmp652, label %for.cond9.preheader.preheader, label %for.cond.cleanup7

for.cond9.preheader.preheader:
  %invariant.gep80 = getelementptr inbounds nuw float, ptr %invariant.gep78, i64 %indvars.iv68
  br label %for.cond9.preheader

for.cond.cleanup3:
  %indvars.iv.next74 = add nuw nsw i64 %indvars.iv73, 1
  %exitcond77.not = icmp eq i64 %indvars.iv.next74, %wide.trip.count76
  br i1 %exitcond77.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph

for.cond9.preheader:
  %indvars.iv62 = phi i64 [ 0, %for.cond9.preheader.preheader ], [ %indvars.iv.next63, %for.cond.cleanup11 ]
  %sum.053 = phi float [ 0.000000e+00, %for.cond9.preheader.preheader ], [ %add20, %for.cond.cleanup11 ]
  %arrayidx17 = getelementptr inbounds nuw [16 x float], ptr %f, i64 %indvars.iv62
  %gep81 = getelementptr inbounds nuw [32 x float], ptr %invariant.gep80, i64 %indvars.iv62
  br label %for.body12

for.cond.cleanup7:
  %sum.0.lcssa = phi float [ 0.000000e+00, %for.cond5.preheader ], [ %add20, %for.cond.cleanup11 ]
  %arrayidx27 = getelementptr inbounds nuw float, ptr %arrayidx25, i64 %indvars.iv68
  store float %sum.0.lcssa, ptr %arrayidx27, align 4
  %indvars.iv.next69 = add nuw nsw i64 %indvars.iv68, 1
  %exitcond72.not = icmp eq i64 %indvars.iv.next69, %wide.trip.count76
  br i1 %exitcond72.not, label %for.cond.cleanup3, label %for.cond5.preheader

for.cond.cleanup11:
  %indvars.iv.next63 = add nuw nsw i64 %indvars.iv62, 1
  %exitcond67.not = icmp eq i64 %indvars.iv.next63, %wide.trip.count66
  br i1 %exitcond67.not, label %for.cond.cleanup7, label %for.cond9.preheader

for.body12:
  %indvars.iv = phi i64 [ 0, %for.cond9.preheader ], [ %indvars.iv.next, %for.body12 ]
  %sum.150 = phi float [ %sum.053, %for.cond9.preheader ], [ %add20, %for.body12 ]
  %gep = getelementptr inbounds nuw float, ptr %gep81, i64 %indvars.iv
  %0 = load float, ptr %gep, align 4
  %arrayidx19 = getelementptr inbounds nuw float, ptr %arrayidx17, i64 %indvars.iv
  %1 = load float, ptr %arrayidx19, align 4
  %mul = fmul float %0, %1
  %add20 = fadd float %sum.150, %mul
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count66
  br i1 %exitcond.not, label %for.cond.cleanup11, label %for.body12
}
