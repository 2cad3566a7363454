; ModuleID = 'control.c'
source_filename = "control.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @turned(i32 noundef %n, i32 noundef %across, i32 noundef %down, ptr noundef writeonly captures(none) %out, ptr noundef readonly captures(none) %in) local_unnamed_addr #0 {
entry:
  %cmp23 = icmp sgt i32 %n, 0
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %0 = sext i32 %across to i64
  %1 = zext nneg i32 %n to i64
  %2 = sext i32 %down to i64
  %wide.trip.count34 = zext nneg i32 %n to i64
  br label %for.body4.lr.ph

for.body4.lr.ph:                                  ; preds = %for.cond.cleanup3, %for.cond1.preheader.lr.ph
  %indvars.iv29 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next30, %for.cond.cleanup3 ]
  %3 = mul nuw nsw i64 %indvars.iv29, %1
  %4 = mul nsw i64 %indvars.iv29, %2
  %invariant.gep = getelementptr inbounds nuw i32, ptr %in, i64 %3
  %invariant.gep36 = getelementptr i32, ptr %out, i64 %4
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %indvars.iv.next30 = add nuw nsw i64 %indvars.iv29, 1
  %exitcond35.not = icmp eq i64 %indvars.iv.next30, %wide.trip.count34
  br i1 %exitcond35.not, label %for.cond.cleanup, label %for.body4.lr.ph, !llvm.loop !9

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %indvars.iv
  %5 = load i32, ptr %gep, align 4, !tbaa !5
  %6 = mul nsw i64 %indvars.iv, %0
  %gep37 = getelementptr i32, ptr %invariant.gep36, i64 %6
  store i32 %5, ptr %gep37, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count34
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !11
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @padded(i32 noundef %n, i32 noundef %stride, i32 noundef %pad, ptr noundef captures(none) %out, ptr noundef readonly captures(none) %in) local_unnamed_addr #0 {
entry:
  %cmp21 = icmp sgt i32 %n, 0
  br i1 %cmp21, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv24 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next25, %for.cond.cleanup3 ]
  %0 = trunc i64 %indvars.iv24 to i32
  %1 = mul i32 %stride, %0
  %add = sub i32 %1, %pad
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %out, i64 %indvars.iv24
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %if.end
  %indvars.iv.next25 = add nuw nsw i64 %indvars.iv24, 1
  %exitcond28.not = icmp eq i64 %indvars.iv.next25, %wide.trip.count
  br i1 %exitcond28.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !12

for.body4:                                        ; preds = %for.cond1.preheader, %if.end
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next, %if.end ]
  %2 = trunc nuw nsw i64 %indvars.iv to i32
  %sub = add i32 %add, %2
  %or.cond = icmp ult i32 %sub, 12
  br i1 %or.cond, label %if.then, label %if.end

if.then:                                          ; preds = %for.body4
  %idxprom = zext nneg i32 %sub to i64
  %arrayidx = getelementptr inbounds nuw i32, ptr %in, i64 %idxprom
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %4 = load i32, ptr %arrayidx8, align 4, !tbaa !5
  %add9 = add i32 %4, %3
  store i32 %add9, ptr %arrayidx8, align 4, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 3
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !13
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @reloaded(i64 noundef %first, i64 noundef %end, i64 noundef %p, ptr noundef readonly captures(none) %size, ptr noalias noundef captures(none) %a, ptr noundef writeonly captures(none) initializes((0, 4)) %other) local_unnamed_addr #0 {
entry:
  %0 = load i32, ptr %size, align 4, !tbaa !5
  %conv = sext i32 %0 to i64
  store i32 0, ptr %other, align 4, !tbaa !5
  %cmp27 = icmp slt i64 %first, %end
  br i1 %cmp27, label %for.cond2.preheader.lr.ph, label %for.cond.cleanup

for.cond2.preheader.lr.ph:                        ; preds = %entry
  %cmp325 = icmp sgt i64 %p, 0
  br label %for.cond2.preheader

for.cond2.preheader:                              ; preds = %for.cond2.preheader.lr.ph, %for.cond.cleanup5
  %c.028 = phi i64 [ %first, %for.cond2.preheader.lr.ph ], [ %inc14, %for.cond.cleanup5 ]
  br i1 %cmp325, label %for.body6.lr.ph, label %for.cond.cleanup5

for.body6.lr.ph:                                  ; preds = %for.cond2.preheader
  %div = sdiv i64 %c.028, %conv
  %1 = load i32, ptr %size, align 4, !tbaa !5
  %conv7 = sext i32 %1 to i64
  %mul = mul nsw i64 %div, %conv7
  %rem = srem i64 %c.028, %conv
  %add = add nsw i64 %mul, %rem
  %mul8 = mul nsw i64 %add, %p
  %2 = getelementptr i32, ptr %a, i64 %mul8
  br label %for.body6

for.cond.cleanup:                                 ; preds = %for.cond.cleanup5, %entry
  ret void

for.cond.cleanup5:                                ; preds = %for.body6, %for.cond2.preheader
  %inc14 = add nsw i64 %c.028, 1
  %exitcond29.not = icmp eq i64 %inc14, %end
  br i1 %exitcond29.not, label %for.cond.cleanup, label %for.cond2.preheader, !llvm.loop !14

for.body6:                                        ; preds = %for.body6.lr.ph, %for.body6
  %k.026 = phi i64 [ 0, %for.body6.lr.ph ], [ %inc, %for.body6 ]
  %arrayidx = getelementptr i32, ptr %2, i64 %k.026
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %4 = trunc i64 %k.026 to i32
  %conv12 = add i32 %3, %4
  store i32 %conv12, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.026, 1
  %exitcond.not = icmp eq i64 %inc, %p
  br i1 %exitcond.not, label %for.cond.cleanup5, label %for.body6, !llvm.loop !15
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @split(i64 noundef %end, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %c, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp27 = icmp sgt i64 %end, 1
  br i1 %cmp27, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp224 = icmp sgt i64 %p, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %at.028 = phi i64 [ 1, %for.cond1.preheader.lr.ph ], [ %inc12, %for.cond.cleanup3 ]
  br i1 %cmp224, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %div = sdiv i64 %at.028, %m
  %mul = mul nsw i64 %div, %p
  %0 = getelementptr i32, ptr %a, i64 %mul
  %rem = srem i64 %at.028, %m
  %invariant.gep = getelementptr i32, ptr %b, i64 %rem
  %arrayidx9 = getelementptr inbounds nuw i32, ptr %c, i64 %at.028
  %arrayidx9.promoted = load i32, ptr %arrayidx9, align 4, !tbaa !5
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc12 = add nuw nsw i64 %at.028, 1
  %exitcond29.not = icmp eq i64 %inc12, %end
  br i1 %exitcond29.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !16

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %add1026 = phi i32 [ %arrayidx9.promoted, %for.body4.lr.ph ], [ %add10, %for.body4 ]
  %k.025 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr i32, ptr %0, i64 %k.025
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %mul5 = mul nsw i64 %k.025, %m
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul5
  %2 = load i32, ptr %gep, align 4, !tbaa !5
  %mul8 = mul i32 %2, %1
  %add10 = add i32 %add1026, %mul8
  store i32 %add10, ptr %arrayidx9, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.025, 1
  %exitcond.not = icmp eq i64 %inc, %p
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !17
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @lower(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %l, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp55 = icmp sgt i32 %n, 0
  br i1 %cmp55, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %indvars.iv70 = phi i64 [ %indvars.iv.next71, %for.cond.cleanup3 ], [ 1, %entry ]
  %i.056 = phi i32 [ %add, %for.cond.cleanup3 ], [ 0, %entry ]
  %add = add nuw nsw i32 %i.056, 1
  %mul = mul nuw nsw i32 %add, %i.056
  %div49 = lshr i32 %mul, 1
  %0 = zext nneg i32 %div49 to i64
  %invariant.gep76 = getelementptr inbounds nuw i32, ptr %l, i64 %0
  %invariant.gep = getelementptr inbounds nuw i32, ptr %l, i64 %0
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %indvars.iv60 = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next61, %for.cond.cleanup7 ]
  %cmp651.not = icmp eq i64 %indvars.iv60, 0
  br i1 %cmp651.not, label %for.cond.cleanup7, label %for.body8.lr.ph

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %add10 = add nuw i64 %indvars.iv60, 1
  %1 = mul i64 %add10, %indvars.iv60
  %div1250 = lshr i64 %1, 1
  %gep77 = getelementptr inbounds nuw i32, ptr %invariant.gep76, i64 %indvars.iv60
  %arrayidx25.promoted = load i32, ptr %gep77, align 4, !tbaa !5
  %2 = and i64 %div1250, 2147483647
  %invariant.gep74 = getelementptr inbounds nuw i32, ptr %l, i64 %2
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %indvars.iv.next71 = add nuw nsw i64 %indvars.iv70, 1
  %exitcond73.not = icmp eq i32 %add, %n
  br i1 %exitcond73.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !18

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %indvars.iv.next61 = add nuw nsw i64 %indvars.iv60, 1
  %exitcond69.not = icmp eq i64 %indvars.iv.next61, %indvars.iv70
  br i1 %exitcond69.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !19

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body8.lr.ph ], [ %indvars.iv.next, %for.body8 ]
  %sub53 = phi i32 [ %arrayidx25.promoted, %for.body8.lr.ph ], [ %sub, %for.body8 ]
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %indvars.iv
  %3 = load i32, ptr %gep, align 4, !tbaa !5
  %gep75 = getelementptr inbounds nuw i32, ptr %invariant.gep74, i64 %indvars.iv
  %4 = load i32, ptr %gep75, align 4, !tbaa !5
  %mul16 = mul i32 %4, %3
  %arrayidx18 = getelementptr inbounds nuw i32, ptr %b, i64 %indvars.iv
  %5 = load i32, ptr %arrayidx18, align 4, !tbaa !5
  %mul19 = mul i32 %mul16, %5
  %sub = sub i32 %sub53, %mul19
  store i32 %sub, ptr %gep77, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %indvars.iv60
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !20
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @upper(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %u, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp22 = icmp sgt i64 %n, 0
  br i1 %cmp22, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %mul = shl nuw nsw i64 %n, 1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.023 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  %0 = xor i64 %i.023, -1
  %sub5 = add nsw i64 %mul, %0
  %mul6 = mul nsw i64 %sub5, %i.023
  %div = sdiv i64 %mul6, 2
  %1 = getelementptr i32, ptr %u, i64 %div
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %inc10 = add nuw nsw i64 %i.023, 1
  %exitcond24.not = icmp eq i64 %inc10, %n
  br i1 %exitcond24.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !21

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %j.021 = phi i64 [ %i.023, %for.cond1.preheader ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %j.021
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx7 = getelementptr i32, ptr %1, i64 %j.021
  %3 = load i32, ptr %arrayidx7, align 4, !tbaa !5
  %add8 = add i32 %3, %2
  store i32 %add8, ptr %arrayidx7, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.021, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !22
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @counted(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef writeonly captures(none) %d, ptr noundef readonly captures(none) %x) local_unnamed_addr #0 {
entry:
  %cmp22 = icmp sgt i32 %n, 0
  br i1 %cmp22, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %0 = zext nneg i32 %n to i64
  %wide.trip.count31 = zext nneg i32 %n to i64
  br label %for.body

for.cond.loopexit:                                ; preds = %for.body4, %for.body
  %at.1.lcssa = phi i64 [ %at.023, %for.body ], [ %inc, %for.body4 ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond32.not = icmp eq i64 %indvars.iv.next29, %wide.trip.count31
  br i1 %exitcond32.not, label %for.cond.cleanup, label %for.body, !llvm.loop !23

for.cond.cleanup:                                 ; preds = %for.cond.loopexit, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.cond.loopexit
  %indvars.iv28 = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next29, %for.cond.loopexit ]
  %indvars.iv = phi i64 [ 1, %for.body.preheader ], [ %indvars.iv.next, %for.cond.loopexit ]
  %at.023 = phi i64 [ 0, %for.body.preheader ], [ %at.1.lcssa, %for.cond.loopexit ]
  %indvars.iv.next29 = add nuw nsw i64 %indvars.iv28, 1
  %cmp219 = icmp samesign ult i64 %indvars.iv.next29, %0
  br i1 %cmp219, label %for.body4.lr.ph, label %for.cond.loopexit

for.body4.lr.ph:                                  ; preds = %for.body
  %arrayidx = getelementptr inbounds nuw i32, ptr %x, i64 %indvars.iv28
  br label %for.body4

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %indvars.iv25 = phi i64 [ %indvars.iv, %for.body4.lr.ph ], [ %indvars.iv.next26, %for.body4 ]
  %at.120 = phi i64 [ %at.023, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %x, i64 %indvars.iv25
  %2 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %sub = sub i32 %1, %2
  %inc = add nsw i64 %at.120, 1
  %arrayidx7 = getelementptr inbounds i32, ptr %d, i64 %at.120
  store i32 %sub, ptr %arrayidx7, align 4, !tbaa !5
  %indvars.iv.next26 = add nuw nsw i64 %indvars.iv25, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next26, %wide.trip.count31
  br i1 %exitcond.not, label %for.cond.loopexit, label %for.body4, !llvm.loop !24
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @overlong(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noalias noundef captures(none) %l) local_unnamed_addr #0 {
entry:
  %cmp20 = icmp sgt i32 %n, 0
  br i1 %cmp20, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %indvars.iv26 = phi i64 [ %indvars.iv.next27, %for.cond.cleanup3 ], [ 2, %entry ]
  %i.021 = phi i32 [ %add5, %for.cond.cleanup3 ], [ 0, %entry ]
  %add5 = add nuw nsw i32 %i.021, 1
  %mul = mul nuw nsw i32 %add5, %i.021
  %div18 = lshr i32 %mul, 1
  %0 = zext nneg i32 %div18 to i64
  %invariant.gep = getelementptr inbounds nuw i32, ptr %l, i64 %0
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %indvars.iv.next27 = add nuw nsw i64 %indvars.iv26, 1
  %exitcond29.not = icmp eq i32 %add5, %n
  br i1 %exitcond29.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !25

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next, %for.body4 ]
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %indvars.iv
  %1 = load i32, ptr %gep, align 4, !tbaa !5
  %2 = trunc nuw nsw i64 %indvars.iv to i32
  %add7 = add i32 %1, %2
  store i32 %add7, ptr %gep, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %indvars.iv26
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !26
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @torus(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %out, ptr noundef readonly captures(none) %in) local_unnamed_addr #0 {
entry:
  %cmp22 = icmp sgt i32 %n, 0
  br i1 %cmp22, label %for.cond1.preheader.preheader, label %for.cond.cleanup

for.cond1.preheader.preheader:                    ; preds = %entry
  %0 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.preheader, %for.cond.cleanup3
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader.preheader ], [ %indvars.iv.next, %for.cond.cleanup3 ]
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %out, i64 %indvars.iv
  %arrayidx7.promoted = load i32, ptr %arrayidx7, align 4, !tbaa !5
  %1 = trunc i64 %indvars.iv to i32
  %2 = add i32 %n, %1
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond26.not = icmp eq i64 %indvars.iv.next, %0
  br i1 %exitcond26.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !27

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %d.021 = phi i32 [ -1, %for.cond1.preheader ], [ %inc, %for.body4 ]
  %add81920 = phi i32 [ %arrayidx7.promoted, %for.cond1.preheader ], [ %add8, %for.body4 ]
  %add5 = add i32 %2, %d.021
  %rem = srem i32 %add5, %n
  %idxprom = sext i32 %rem to i64
  %arrayidx = getelementptr inbounds i32, ptr %in, i64 %idxprom
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add8 = add i32 %add81920, %3
  store i32 %add8, ptr %arrayidx7, align 4, !tbaa !5
  %inc = add nsw i32 %d.021, 1
  %exitcond.not = icmp eq i32 %inc, 2
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !28
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @chosen(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef readonly captures(none) %flags, ptr noalias noundef captures(none) %a, ptr noundef readonly captures(none) %pitch) local_unnamed_addr #0 {
entry:
  %cmp20 = icmp sgt i32 %n, 0
  br i1 %cmp20, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %cmp318 = icmp slt i32 %m, 1
  %wide.trip.count29 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %m to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.inc9, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.inc9
  %indvars.iv26 = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next27, %for.inc9 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %flags, i64 %indvars.iv26
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %cmp1.not = icmp eq i32 %0, 0
  %brmerge = or i1 %cmp1.not, %cmp318
  br i1 %brmerge, label %for.inc9, label %for.body5.lr.ph

for.body5.lr.ph:                                  ; preds = %for.body
  %1 = load i32, ptr %pitch, align 4, !tbaa !5
  %2 = sext i32 %1 to i64
  %invariant.gep = getelementptr i32, ptr %a, i64 %indvars.iv26
  br label %for.body5

for.body5:                                        ; preds = %for.body5.lr.ph, %for.body5
  %indvars.iv = phi i64 [ 0, %for.body5.lr.ph ], [ %indvars.iv.next, %for.body5 ]
  %3 = mul nsw i64 %indvars.iv, %2
  %gep = getelementptr i32, ptr %invariant.gep, i64 %3
  %4 = load i32, ptr %gep, align 4, !tbaa !5
  %5 = trunc nuw nsw i64 %indvars.iv to i32
  %add8 = add i32 %4, %5
  store i32 %add8, ptr %gep, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.inc9, label %for.body5, !llvm.loop !29

for.inc9:                                         ; preds = %for.body5, %for.body
  %indvars.iv.next27 = add nuw nsw i64 %indvars.iv26, 1
  %exitcond30.not = icmp eq i64 %indvars.iv.next27, %wide.trip.count29
  br i1 %exitcond30.not, label %for.cond.cleanup, label %for.body, !llvm.loop !30
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @reflected(i32 noundef %n, i32 noundef %m, i32 noundef %r, ptr noundef captures(none) %out, ptr noundef readonly captures(none) %in) local_unnamed_addr #0 {
entry:
  %cmp57 = icmp sgt i32 %n, 0
  br i1 %cmp57, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp255 = icmp sgt i32 %m, 0
  %sub = sub nsw i32 0, %r
  %cmp6.not52 = icmp slt i32 %r, 0
  %mul16 = shl nsw i32 %m, 1
  %sub17 = add nsw i32 %mul16, -2
  %0 = zext i32 %m to i64
  %wide.trip.count66 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv62 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next63, %for.cond.cleanup3 ]
  br i1 %cmp255, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %1 = mul nuw nsw i64 %indvars.iv62, %0
  %invariant.gep = getelementptr inbounds nuw i32, ptr %out, i64 %1
  %2 = trunc nuw i64 %1 to i32
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next63 = add nuw nsw i64 %indvars.iv62, 1
  %exitcond67.not = icmp eq i64 %indvars.iv.next63, %wide.trip.count66
  br i1 %exitcond67.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !31

for.body4:                                        ; preds = %for.body4.lr.ph, %for.cond.cleanup7
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.cond.cleanup7 ]
  br i1 %cmp6.not52, label %for.cond.cleanup7, label %for.body8.lr.ph

for.body8.lr.ph:                                  ; preds = %for.body4
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %indvars.iv
  %arrayidx25.promoted = load i32, ptr %gep, align 4, !tbaa !5
  %3 = trunc nuw nsw i64 %indvars.iv to i32
  br label %for.body8

for.cond.cleanup7:                                ; preds = %for.body8, %for.body4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond61.not = icmp eq i64 %indvars.iv.next, %0
  br i1 %exitcond61.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !32

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %add2654 = phi i32 [ %arrayidx25.promoted, %for.body8.lr.ph ], [ %add26, %for.body8 ]
  %d.053 = phi i32 [ %sub, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %add = add nsw i32 %d.053, %3
  %cond = tail call i32 @llvm.abs.i32(i32 %add, i1 true)
  %cmp13 = icmp slt i32 %cond, %m
  %sub18 = sub i32 %sub17, %cond
  %cond20 = select i1 %cmp13, i32 %cond, i32 %sub18
  %add21 = add nsw i32 %cond20, %2
  %idxprom = sext i32 %add21 to i64
  %arrayidx = getelementptr inbounds i32, ptr %in, i64 %idxprom
  %4 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add26 = add i32 %add2654, %4
  store i32 %add26, ptr %gep, align 4, !tbaa !5
  %inc = add i32 %d.053, 1
  %exitcond.not = icmp eq i32 %d.053, %r
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !33
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @corner(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %out, ptr noundef readonly captures(none) %in) local_unnamed_addr #0 {
entry:
  %cmp27 = icmp sgt i32 %n, 0
  br i1 %cmp27, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp225 = icmp sgt i32 %m, 0
  %0 = zext i32 %m to i64
  %wide.trip.count35 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv31 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next32, %for.cond.cleanup3 ]
  br i1 %cmp225, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %1 = mul nuw nsw i64 %indvars.iv31, %0
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.inc, %for.cond1.preheader
  %indvars.iv.next32 = add nuw nsw i64 %indvars.iv31, 1
  %exitcond36.not = icmp eq i64 %indvars.iv.next32, %wide.trip.count35
  br i1 %exitcond36.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !34

for.body4:                                        ; preds = %for.body4.lr.ph, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.inc ]
  %2 = or i64 %indvars.iv, %indvars.iv31
  %3 = and i64 %2, 4294967295
  %or.cond.not = icmp eq i64 %3, 0
  br i1 %or.cond.not, label %for.inc, label %if.then

if.then:                                          ; preds = %for.body4
  %4 = add nuw nsw i64 %indvars.iv, %1
  %5 = getelementptr i32, ptr %in, i64 %4
  %arrayidx = getelementptr i8, ptr %5, i64 -4
  %6 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx10 = getelementptr inbounds nuw i32, ptr %out, i64 %4
  %7 = load i32, ptr %arrayidx10, align 4, !tbaa !5
  %add11 = add i32 %7, %6
  store i32 %add11, ptr %arrayidx10, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %if.then, %for.body4
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %0
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !35
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @halved(i32 noundef %n, i32 noundef %down, i32 noundef %across, ptr noundef writeonly captures(none) %out, ptr noundef readonly captures(none) %in) local_unnamed_addr #0 {
entry:
  %conv = sext i32 %n to i64
  %cmp29 = icmp sgt i32 %n, 0
  br i1 %cmp29, label %for.cond2.preheader.lr.ph, label %for.cond.cleanup

for.cond2.preheader.lr.ph:                        ; preds = %entry
  %conv8 = sext i32 %down to i64
  %factor.op.mul31 = shl nsw i64 %conv8, 1
  %conv11 = sext i32 %across to i64
  %mul10 = shl nsw i64 %conv11, 1
  br label %for.body7.lr.ph

for.body7.lr.ph:                                  ; preds = %for.cond.cleanup6, %for.cond2.preheader.lr.ph
  %y.030 = phi i64 [ 0, %for.cond2.preheader.lr.ph ], [ %inc17, %for.cond.cleanup6 ]
  %factor.op.mul.reass = mul i64 %factor.op.mul31, %y.030
  %add.ptr = getelementptr inbounds i8, ptr %in, i64 %factor.op.mul.reass
  %mul15 = mul nuw nsw i64 %y.030, %conv
  %0 = getelementptr i32, ptr %out, i64 %mul15
  br label %for.body7

for.cond.cleanup:                                 ; preds = %for.cond.cleanup6, %entry
  ret void

for.cond.cleanup6:                                ; preds = %for.body7
  %inc17 = add nuw nsw i64 %y.030, 1
  %exitcond32.not = icmp eq i64 %inc17, %conv
  br i1 %exitcond32.not, label %for.cond.cleanup, label %for.body7.lr.ph, !llvm.loop !36

for.body7:                                        ; preds = %for.body7.lr.ph, %for.body7
  %x.028 = phi i64 [ 0, %for.body7.lr.ph ], [ %inc, %for.body7 ]
  %mul12 = mul i64 %mul10, %x.028
  %add.ptr13 = getelementptr inbounds i8, ptr %add.ptr, i64 %mul12
  %1 = load i32, ptr %add.ptr13, align 4, !tbaa !5
  %arrayidx = getelementptr i32, ptr %0, i64 %x.028
  store i32 %1, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw nsw i64 %x.028, 1
  %exitcond.not = icmp eq i64 %inc, %conv
  br i1 %exitcond.not, label %for.cond.cleanup6, label %for.body7, !llvm.loop !37
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @first_row(i32 noundef %n, i32 noundef %down, i32 noundef %across, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %conv = sext i32 %n to i64
  %cmp32 = icmp sgt i32 %n, 0
  br i1 %cmp32, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %conv2 = sext i32 %down to i64
  %conv3 = sext i32 %across to i64
  br label %for.body11.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup10, %entry
  ret void

for.body11.preheader:                             ; preds = %for.cond.cleanup10, %for.body.lr.ph
  %x.033 = phi i64 [ 0, %for.body.lr.ph ], [ %inc19, %for.cond.cleanup10 ]
  %mul4 = mul nsw i64 %x.033, %conv3
  %add.ptr5 = getelementptr i8, ptr %a, i64 %mul4
  %0 = load i32, ptr %add.ptr5, align 4, !tbaa !5
  br label %for.body11

for.cond.cleanup10:                               ; preds = %for.body11
  %inc19 = add nuw nsw i64 %x.033, 1
  %exitcond34.not = icmp eq i64 %inc19, %conv
  br i1 %exitcond34.not, label %for.cond.cleanup, label %for.body11.preheader, !llvm.loop !38

for.body11:                                       ; preds = %for.body11.preheader, %for.body11
  %y.031 = phi i64 [ %inc, %for.body11 ], [ 0, %for.body11.preheader ]
  %mul13 = mul nsw i64 %y.031, %conv2
  %gep = getelementptr i8, ptr %add.ptr5, i64 %mul13
  %1 = load i32, ptr %gep, align 4, !tbaa !5
  %add = add i32 %1, %0
  store i32 %add, ptr %gep, align 4, !tbaa !5
  %inc = add nuw nsw i64 %y.031, 1
  %exitcond.not = icmp eq i64 %inc, %conv
  br i1 %exitcond.not, label %for.cond.cleanup10, label %for.body11, !llvm.loop !39
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.abs.i32(i32, i1 immarg) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!13 = distinct !{!13, !10}
!14 = distinct !{!14, !10}
!15 = distinct !{!15, !10}
!16 = distinct !{!16, !10}
!17 = distinct !{!17, !10}
!18 = distinct !{!18, !10}
!19 = distinct !{!19, !10}
!20 = distinct !{!20, !10}
!21 = distinct !{!21, !10}
!22 = distinct !{!22, !10}
!23 = distinct !{!23, !10}
!24 = distinct !{!24, !10}
!25 = distinct !{!25, !10}
!26 = distinct !{!26, !10}
!27 = distinct !{!27, !10}
!28 = distinct !{!28, !10}
!29 = distinct !{!29, !10}
!30 = distinct !{!30, !10}
!31 = distinct !{!31, !10}
!32 = distinct !{!32, !10}
!33 = distinct !{!33, !10}
!34 = distinct !{!34, !10}
!35 = distinct !{!35, !10}
!36 = distinct !{!36, !10}
!37 = distinct !{!37, !10}
!38 = distinct !{!38, !10}
!39 = distinct !{!39, !10}
