; Load-PRE carries a[i][j - 1] in a PHI.
; left: 0
; note: is loaded from
define void @prefix(i32 %n, ptr noalias %a) {
entry:
  %cmp24 = icmp sgt i32 %n, 0
  br i1 %cmp24, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:
  %cmp222.not = icmp eq i32 %n, 1
  %wide.trip.count30 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:
  %indvars.iv27 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next28, %for.cond.cleanup3 ]
  br i1 %cmp222.not, label %for.cond.cleanup3, label %for.body4.lr.ph

for.body4.lr.ph:
  %0 = shl nuw nsw i64 %indvars.iv27, 6
  %scevgep = getelementptr i8, ptr %a, i64 %0
  %arrayidx = getelementptr inbounds nuw [16 x i32], ptr %a, i64 %indvars.iv27
  %load_initial = load i32, ptr %scevgep, align 4
  br label %for.body4

for.cond.cleanup:
  ret void

for.cond.cleanup3:
  %indvars.iv.next28 = add nuw nsw i64 %indvars.iv27, 1
  %exitcond31.not = icmp eq i64 %indvars.iv.next28, %wide.trip.count30
  br i1 %exitcond31.not, label %for.cond.cleanup, label %for.cond1.preheader

for.body4:
  %store_forwarded = phi i32 [ %load_initial, %for.body4.lr.ph ], [ %add, %for.body4 ]
  %indvars.iv = phi i64 [ 1, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %1 = getelementptr i32, ptr %arrayidx, i64 %indvars.iv
  %2 = load i32, ptr %1, align 4
  %add = add i32 %2, %store_forwarded
  store i32 %add, ptr %1, align 4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count30
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4
}
