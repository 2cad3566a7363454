; ModuleID = 'ir/nests.c'
source_filename = "ir/nests.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i16, i32, i64 }

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @product(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef readonly captures(none) %A, ptr noundef readonly captures(none) %B, ptr noundef writeonly captures(none) %C) local_unnamed_addr #0 {
entry:
  %cmp42 = icmp sgt i32 %n, 0
  br i1 %cmp42, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp240 = icmp sgt i32 %m, 0
  %cmp637 = icmp sgt i32 %p, 0
  %0 = zext i32 %m to i64
  %wide.trip.count59 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %p to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv54 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next55, %for.cond.cleanup3 ]
  br i1 %cmp240, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %1 = mul nuw nsw i64 %indvars.iv54, %0
  %2 = trunc i64 %indvars.iv54 to i32
  %3 = mul i32 %p, %2
  %4 = zext i32 %3 to i64
  %invariant.gep = getelementptr inbounds nuw double, ptr %A, i64 %4
  %invariant.gep63 = getelementptr inbounds nuw double, ptr %C, i64 %1
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %indvars.iv48 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next49, %for.cond.cleanup7 ]
  br i1 %cmp637, label %for.body8.preheader, label %for.cond.cleanup7

for.body8.preheader:                              ; preds = %for.cond5.preheader
  %invariant.gep61 = getelementptr inbounds nuw double, ptr %B, i64 %indvars.iv48
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next55 = add nuw nsw i64 %indvars.iv54, 1
  %exitcond60.not = icmp eq i64 %indvars.iv.next55, %wide.trip.count59
  br i1 %exitcond60.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !9

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %s.0.lcssa = phi double [ 0.000000e+00, %for.cond5.preheader ], [ %8, %for.body8 ]
  %gep64 = getelementptr inbounds nuw double, ptr %invariant.gep63, i64 %indvars.iv48
  store double %s.0.lcssa, ptr %gep64, align 8, !tbaa !11
  %indvars.iv.next49 = add nuw nsw i64 %indvars.iv48, 1
  %exitcond53.not = icmp eq i64 %indvars.iv.next49, %0
  br i1 %exitcond53.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !13

for.body8:                                        ; preds = %for.body8.preheader, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body8.preheader ], [ %indvars.iv.next, %for.body8 ]
  %s.038 = phi double [ 0.000000e+00, %for.body8.preheader ], [ %8, %for.body8 ]
  %gep = getelementptr inbounds nuw double, ptr %invariant.gep, i64 %indvars.iv
  %5 = load double, ptr %gep, align 8, !tbaa !11
  %6 = mul nuw nsw i64 %indvars.iv, %0
  %gep62 = getelementptr inbounds nuw double, ptr %invariant.gep61, i64 %6
  %7 = load double, ptr %gep62, align 8, !tbaa !11
  %8 = tail call double @llvm.fmuladd.f64(double %5, double %7, double %s.038)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !14
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @leading(i64 noundef %n, i64 noundef %m, i64 noundef %ld, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp23 = icmp sgt i64 %n, 1
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp221 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.024 = phi i64 [ 1, %for.cond1.preheader.lr.ph ], [ %inc11, %for.cond.cleanup3 ]
  br i1 %cmp221, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %sub = add nsw i64 %i.024, -1
  %mul = mul nsw i64 %sub, %ld
  %0 = getelementptr i32, ptr %a, i64 %mul
  %mul6 = mul nsw i64 %i.024, %ld
  %1 = getelementptr i32, ptr %a, i64 %mul6
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc11 = add nuw nsw i64 %i.024, 1
  %exitcond25.not = icmp eq i64 %inc11, %n
  br i1 %exitcond25.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !15

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.022 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %2 = getelementptr i32, ptr %0, i64 %j.022
  %arrayidx = getelementptr i8, ptr %2, i64 4
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx8 = getelementptr i32, ptr %1, i64 %j.022
  %4 = load i32, ptr %arrayidx8, align 4, !tbaa !5
  %add9 = add i32 %4, %3
  store i32 %add9, ptr %arrayidx8, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.022, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !16
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @band(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp34 = icmp sgt i32 %n, 0
  br i1 %cmp34, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %sub = add nsw i32 %n, -1
  %0 = sub i32 %sub, %p
  %1 = zext nneg i32 %sub to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup12, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.cond.cleanup12
  %indvars.iv39 = phi i64 [ %1, %for.body.preheader ], [ %indvars.iv.next40, %for.cond.cleanup12 ]
  %indvars.iv = phi i32 [ %0, %for.body.preheader ], [ %indvars.iv.next, %for.cond.cleanup12 ]
  %2 = trunc i64 %indvars.iv39 to i32
  %3 = sub i32 %2, %p
  %cond = tail call i32 @llvm.smax.i32(i32 %3, i32 0)
  %4 = trunc i64 %indvars.iv39 to i32
  %5 = add i32 %4, 3
  %cond10 = tail call i32 @llvm.smin.i32(i32 %m, i32 %5)
  %cmp11.not32 = icmp sgt i32 %cond, %cond10
  br i1 %cmp11.not32, label %for.cond.cleanup12, label %for.body13.lr.ph

for.body13.lr.ph:                                 ; preds = %for.body
  %smax = tail call i32 @llvm.smax.i32(i32 %indvars.iv, i32 0)
  %6 = zext nneg i32 %smax to i64
  %arrayidx = getelementptr inbounds nuw [32 x i32], ptr %a, i64 %indvars.iv39
  br label %for.body13

for.cond.cleanup12:                               ; preds = %for.body13, %for.body
  %indvars.iv.next40 = add nsw i64 %indvars.iv39, -2
  %cmp = icmp sgt i64 %indvars.iv39, 1
  %indvars.iv.next = add i32 %indvars.iv, -2
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !llvm.loop !17

for.body13:                                       ; preds = %for.body13.lr.ph, %for.body13
  %indvars.iv36 = phi i64 [ %6, %for.body13.lr.ph ], [ %indvars.iv.next37, %for.body13 ]
  %arrayidx15 = getelementptr inbounds nuw i32, ptr %arrayidx, i64 %indvars.iv36
  %7 = load i32, ptr %arrayidx15, align 4, !tbaa !5
  %8 = trunc nuw nsw i64 %indvars.iv36 to i32
  %add16 = add i32 %7, %8
  store i32 %add16, ptr %arrayidx15, align 4, !tbaa !5
  %indvars.iv.next37 = add nuw nsw i64 %indvars.iv36, 3
  %9 = trunc nuw i64 %indvars.iv.next37 to i32
  %cmp11.not = icmp slt i32 %cond10, %9
  br i1 %cmp11.not, label %for.cond.cleanup12, label %for.body13, !llvm.loop !18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @remainders(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp19 = icmp sgt i32 %n, 0
  br i1 %cmp19, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %sub = sub nsw i32 0, %n
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.inc, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.inc
  %i.020 = phi i32 [ %inc, %for.inc ], [ %sub, %for.body.preheader ]
  %add = add nsw i32 %i.020, %p
  %rem = srem i32 %add, 3
  switch i32 %rem, label %sw.default [
    i32 -1, label %sw.bb
    i32 2, label %sw.bb3
  ]

sw.bb:                                            ; preds = %for.body
  %div = sdiv i32 %i.020, 2
  %0 = sext i32 %div to i64
  %1 = getelementptr i32, ptr %a, i64 %0
  %arrayidx = getelementptr i8, ptr %1, i64 80
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add2 = add i32 %2, 1
  store i32 %add2, ptr %arrayidx, align 4, !tbaa !5
  br label %for.inc

sw.bb3:                                           ; preds = %for.body
  %and = and i32 %i.020, 7
  %3 = zext nneg i32 %and to i64
  %4 = getelementptr inbounds nuw i32, ptr %a, i64 %3
  %arrayidx6 = getelementptr inbounds nuw i8, ptr %4, i64 160
  %5 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %mul = mul i32 %5, 3
  store i32 %mul, ptr %arrayidx6, align 4, !tbaa !5
  br label %sw.default

sw.default:                                       ; preds = %for.body, %sw.bb3
  %shr = ashr i32 %i.020, 1
  %6 = sext i32 %shr to i64
  %7 = getelementptr i32, ptr %a, i64 %6
  %arrayidx9 = getelementptr i8, ptr %7, i64 240
  %8 = load i32, ptr %arrayidx9, align 4, !tbaa !5
  %xor = xor i32 %8, %i.020
  store i32 %xor, ptr %arrayidx9, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %sw.bb, %sw.default
  %inc = add nsw i32 %i.020, 1
  %exitcond.not = icmp eq i32 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !19
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @window(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp10 = icmp sgt i32 %n, 0
  br i1 %cmp10, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %0 = sext i32 %p to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.inc, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.inc ]
  %1 = sub nsw i64 %indvars.iv, %0
  %2 = trunc nsw i64 %1 to i32
  %cmp1 = icmp ugt i32 %m, %2
  br i1 %cmp1, label %if.then, label %for.inc

if.then:                                          ; preds = %for.body
  %arrayidx = getelementptr inbounds i32, ptr %b, i64 %1
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx4 = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %4 = load i32, ptr %arrayidx4, align 4, !tbaa !5
  %add = add i32 %4, %3
  store i32 %add, ptr %arrayidx4, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %for.body, %if.then
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !20
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @narrow(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %0 = trunc i32 %n to i8
  %cmp.not7 = icmp eq i8 %0, 0
  br i1 %cmp.not7, label %for.cond.cleanup, label %for.body.preheader

for.body.preheader:                               ; preds = %entry
  %1 = add i8 %0, -4
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %i.08 = phi i8 [ %inc, %for.body ], [ -3, %for.body.preheader ]
  %idxprom = zext i8 %i.08 to i64
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %idxprom
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add4 = add i32 %2, %m
  store i32 %add4, ptr %arrayidx, align 4, !tbaa !5
  %inc = add i8 %i.08, 1
  %exitcond = icmp eq i8 %i.08, %1
  br i1 %exitcond, label %for.cond.cleanup, label %for.body, !llvm.loop !21
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @wrapping(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp17.not = icmp eq i32 %n, 0
  br i1 %cmp17.not, label %for.cond.cleanup, label %for.cond1.preheader.lr.ph

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp215.not = icmp eq i32 %m, 0
  %wide.trip.count = zext i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.018 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %inc9, %for.cond.cleanup3 ]
  br i1 %cmp215.not, label %for.cond.cleanup3, label %for.body4.lr.ph

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul i32 %i.018, %p
  %add = add i32 %mul, 8
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc9 = add nuw i32 %i.018, 1
  %exitcond20.not = icmp eq i32 %inc9, %n
  br i1 %exitcond20.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !22

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %0 = trunc nuw i64 %indvars.iv to i32
  %add5 = add i32 %add, %0
  %idxprom = zext i32 %add5 to i64
  %arrayidx = getelementptr inbounds nuw i8, ptr %a, i64 %idxprom
  %1 = load i8, ptr %arrayidx, align 1, !tbaa !23
  %add6 = add i8 %1, 1
  store i8 %add6, ptr %arrayidx, align 1, !tbaa !23
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !24
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local i64 @exits(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp34 = icmp sgt i64 %n, 0
  br i1 %cmp34, label %for.cond1.preheader.lr.ph, label %cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp232 = icmp slt i64 %m, 1
  %add6 = add nsw i64 %p, 4
  %0 = add i64 %m, -1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.inc12
  %indvars.iv = phi i64 [ 2, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next, %for.inc12 ]
  %i.035 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc13, %for.inc12 ]
  %umin = tail call i64 @llvm.umin.i64(i64 %indvars.iv, i64 %0)
  %1 = add nuw i64 %umin, 1
  br i1 %cmp232, label %for.inc12, label %if.end.lr.ph

if.end.lr.ph:                                     ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.035, %m
  %2 = getelementptr i32, ptr %a, i64 %mul
  br label %if.end

if.end:                                           ; preds = %if.end.lr.ph, %if.end9
  %j.133 = phi i64 [ 0, %if.end.lr.ph ], [ %inc, %if.end9 ]
  %add5 = add nuw nsw i64 %j.133, %i.035
  %cmp7 = icmp eq i64 %add5, %add6
  br i1 %cmp7, label %if.then8, label %if.end9

if.then8:                                         ; preds = %if.end
  %sub = sub nsw i64 0, %i.035
  br label %cleanup

if.end9:                                          ; preds = %if.end
  %arrayidx = getelementptr i32, ptr %2, i64 %j.133
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add11 = add i32 %3, 1
  store i32 %add11, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.133, 1
  %exitcond = icmp eq i64 %j.133, %umin
  br i1 %exitcond, label %for.inc12, label %if.end, !llvm.loop !25

for.inc12:                                        ; preds = %if.end9, %for.cond1.preheader
  %j.1.lcssa = phi i64 [ 0, %for.cond1.preheader ], [ %1, %if.end9 ]
  %inc13 = add nuw nsw i64 %i.035, 1
  %indvars.iv.next = add nuw i64 %indvars.iv, 1
  %exitcond39.not = icmp eq i64 %inc13, %n
  br i1 %exitcond39.not, label %for.end14.loopexit, label %for.cond1.preheader, !llvm.loop !26

for.end14.loopexit:                               ; preds = %for.inc12
  %4 = add nuw nsw i64 %j.1.lcssa, %n
  br label %cleanup

cleanup:                                          ; preds = %entry, %for.end14.loopexit, %if.then8
  %retval.0 = phi i64 [ %sub, %if.then8 ], [ 0, %entry ], [ %4, %for.end14.loopexit ]
  ret i64 %retval.0
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @stepped(i64 noundef %n, i64 noundef %m, i64 noundef %step, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp = icmp sgt i64 %step, 0
  %cmp111 = icmp sgt i64 %n, 0
  %or.cond = and i1 %cmp, %cmp111
  br i1 %or.cond, label %for.body, label %if.end

for.body:                                         ; preds = %entry, %for.body
  %i.012 = phi i64 [ %add4, %for.body ], [ 0, %entry ]
  %div = udiv i64 %i.012, %step
  %0 = getelementptr inbounds nuw i32, ptr %a, i64 %div
  %arrayidx = getelementptr inbounds nuw i8, ptr %0, i64 80
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %a, i64 %i.012
  %2 = load i32, ptr %arrayidx2, align 4, !tbaa !5
  %add3 = add i32 %2, %1
  store i32 %add3, ptr %arrayidx2, align 4, !tbaa !5
  %add4 = add nuw nsw i64 %i.012, %step
  %cmp1 = icmp slt i64 %add4, %n
  br i1 %cmp1, label %for.body, label %if.end, !llvm.loop !27

if.end:                                           ; preds = %for.body, %entry
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @running(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(address) %b) local_unnamed_addr #0 {
entry:
  %cmp18 = icmp sgt i32 %n, 0
  br i1 %cmp18, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %idx.ext1 = sext i32 %m to i64
  %wide.trip.count = zext nneg i32 %n to i64
  %add.ptr2.idx = shl nsw i64 %idx.ext1, 2
  %cmp415 = icmp sgt i32 %m, 0
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup5, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup5
  %indvars.iv = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next, %for.cond.cleanup5 ]
  %at.020 = phi i64 [ 0, %for.body.lr.ph ], [ %at.1.lcssa, %for.cond.cleanup5 ]
  %add.ptr = getelementptr inbounds nuw i32, ptr %b, i64 %indvars.iv
  %add.ptr2 = getelementptr inbounds i8, ptr %add.ptr, i64 %add.ptr2.idx
  br i1 %cmp415, label %for.body6, label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.body6, %for.body
  %at.1.lcssa = phi i64 [ %at.020, %for.body ], [ %inc, %for.body6 ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !28

for.body6:                                        ; preds = %for.body, %for.body6
  %at.117 = phi i64 [ %inc, %for.body6 ], [ %at.020, %for.body ]
  %q.016 = phi ptr [ %incdec.ptr, %for.body6 ], [ %add.ptr, %for.body ]
  %0 = load i32, ptr %q.016, align 4, !tbaa !5
  %inc = add nsw i64 %at.117, 1
  %arrayidx = getelementptr inbounds i32, ptr %a, i64 %at.117
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add = add i32 %1, %0
  store i32 %add, ptr %arrayidx, align 4, !tbaa !5
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %q.016, i64 4
  %cmp4 = icmp ult ptr %incdec.ptr, %add.ptr2
  br i1 %cmp4, label %for.body6, label %for.cond.cleanup5, !llvm.loop !29
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local ptr @swapped(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(ret: address, provenance) %a, ptr noundef captures(ret: address, provenance) %b) local_unnamed_addr #2 {
entry:
  %cmp23 = icmp sgt i32 %n, 0
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp221 = icmp sgt i32 %m, 1
  %wide.trip.count = zext nneg i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %a.addr.026 = phi ptr [ %a, %for.cond1.preheader.lr.ph ], [ %b.addr.024, %for.cond.cleanup3 ]
  %t.025 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  %b.addr.024 = phi ptr [ %b, %for.cond1.preheader.lr.ph ], [ %a.addr.026, %for.cond.cleanup3 ]
  br i1 %cmp221, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  %a.addr.0.lcssa = phi ptr [ %a, %entry ], [ %b.addr.024, %for.cond.cleanup3 ]
  ret ptr %a.addr.0.lcssa

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc10 = add nuw nsw i32 %t.025, 1
  %exitcond28.not = icmp eq i32 %inc10, %n
  br i1 %exitcond28.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !30

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body4 ], [ 1, %for.cond1.preheader ]
  %0 = getelementptr i32, ptr %a.addr.026, i64 %indvars.iv
  %arrayidx = getelementptr i8, ptr %0, i64 -4
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %2 = load i32, ptr %0, align 4, !tbaa !5
  %add = add i32 %2, %1
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %b.addr.024, i64 %indvars.iv
  store i32 %add, ptr %arrayidx8, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !31
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @blocks(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a, ptr noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp46.not = icmp eq i64 %n, 0
  br i1 %cmp46.not, label %for.cond.cleanup, label %for.body.lr.ph

for.body.lr.ph:                                   ; preds = %entry
  %mul = mul i64 %p, %m
  %mul1 = shl i64 %mul, 2
  %cmp344.not = icmp eq i64 %m, 0
  %cmp742.not = icmp eq i64 %p, 0
  %add.ptr = getelementptr inbounds nuw i8, ptr %b, i64 4
  %mul19 = shl i64 %p, 2
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup4, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup4
  %t.048 = phi i64 [ 0, %for.body.lr.ph ], [ %inc21, %for.cond.cleanup4 ]
  %a.addr.047 = phi ptr [ %a, %for.body.lr.ph ], [ %add.ptr23, %for.cond.cleanup4 ]
  tail call void @llvm.memset.p0.i64(ptr align 4 %a.addr.047, i8 0, i64 %mul1, i1 false)
  br i1 %cmp344.not, label %for.cond.cleanup4, label %for.cond6.preheader

for.cond6.preheader:                              ; preds = %for.body, %for.cond.cleanup8
  %i.045 = phi i64 [ %inc17, %for.cond.cleanup8 ], [ 0, %for.body ]
  br i1 %cmp742.not, label %for.cond.cleanup8, label %for.body9.lr.ph

for.body9.lr.ph:                                  ; preds = %for.cond6.preheader
  %mul10 = mul i64 %i.045, %p
  %0 = getelementptr i32, ptr %a.addr.047, i64 %mul10
  %1 = trunc i64 %i.045 to i32
  br label %for.body9

for.cond.cleanup4:                                ; preds = %for.cond.cleanup8, %for.body
  tail call void @llvm.memmove.p0.p0.i64(ptr nonnull align 4 %add.ptr, ptr align 4 %b, i64 %mul19, i1 false)
  %inc21 = add nuw i64 %t.048, 1
  %add.ptr23 = getelementptr inbounds nuw i32, ptr %a.addr.047, i64 %mul
  %exitcond50.not = icmp eq i64 %inc21, %n
  br i1 %exitcond50.not, label %for.cond.cleanup, label %for.body, !llvm.loop !32

for.cond.cleanup8:                                ; preds = %for.body9, %for.cond6.preheader
  %inc17 = add nuw i64 %i.045, 1
  %exitcond49.not = icmp eq i64 %inc17, %m
  br i1 %exitcond49.not, label %for.cond.cleanup4, label %for.cond6.preheader, !llvm.loop !33

for.body9:                                        ; preds = %for.body9.lr.ph, %for.body9
  %j.043 = phi i64 [ 0, %for.body9.lr.ph ], [ %inc, %for.body9 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %j.043
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %arrayidx12 = getelementptr i32, ptr %0, i64 %j.043
  %3 = load i32, ptr %arrayidx12, align 4, !tbaa !5
  %4 = add i32 %2, %1
  %conv15 = add i32 %4, %3
  store i32 %conv15, ptr %arrayidx12, align 4, !tbaa !5
  %inc = add nuw i64 %j.043, 1
  %exitcond.not = icmp eq i64 %inc, %p
  br i1 %exitcond.not, label %for.cond.cleanup8, label %for.body9, !llvm.loop !34
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memmove.p0.p0.i64(ptr writeonly captures(none), ptr readonly captures(none), i64, i1 immarg) #4

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @workspace(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %mul = mul nsw i64 %p, %n
  %add.ptr = getelementptr inbounds i32, ptr %a, i64 %mul
  %mul1 = mul nsw i64 %p, %m
  %add.ptr2 = getelementptr inbounds i32, ptr %add.ptr, i64 %mul1
  %cmp53 = icmp sgt i64 %n, 0
  br i1 %cmp53, label %for.cond3.preheader.lr.ph, label %for.cond.cleanup

for.cond3.preheader.lr.ph:                        ; preds = %entry
  %cmp449 = icmp sgt i64 %m, 0
  %cmp846 = icmp sgt i64 %p, 0
  br label %for.cond3.preheader

for.cond3.preheader:                              ; preds = %for.cond3.preheader.lr.ph, %for.cond.cleanup5
  %i.054 = phi i64 [ 0, %for.cond3.preheader.lr.ph ], [ %inc24, %for.cond.cleanup5 ]
  br i1 %cmp449, label %for.cond7.preheader.lr.ph, label %for.cond.cleanup5

for.cond7.preheader.lr.ph:                        ; preds = %for.cond3.preheader
  %mul11 = mul nsw i64 %i.054, %p
  %0 = getelementptr i32, ptr %a, i64 %mul11
  %mul16 = mul nuw nsw i64 %i.054, %m
  %invariant.gep51 = getelementptr i32, ptr %add.ptr2, i64 %mul16
  br label %for.cond7.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup5, %entry
  ret void

for.cond7.preheader:                              ; preds = %for.cond7.preheader.lr.ph, %for.cond.cleanup9
  %j.050 = phi i64 [ 0, %for.cond7.preheader.lr.ph ], [ %inc21, %for.cond.cleanup9 ]
  %invariant.gep = getelementptr i32, ptr %add.ptr, i64 %j.050
  br i1 %cmp846, label %for.body10.lr.ph, label %for.cond.cleanup9

for.body10.lr.ph:                                 ; preds = %for.cond7.preheader
  %gep52 = getelementptr i32, ptr %invariant.gep51, i64 %j.050
  %gep45.promoted = load i32, ptr %gep52, align 4, !tbaa !5
  br label %for.body10

for.cond.cleanup5:                                ; preds = %for.cond.cleanup9, %for.cond3.preheader
  %inc24 = add nuw nsw i64 %i.054, 1
  %exitcond56.not = icmp eq i64 %inc24, %n
  br i1 %exitcond56.not, label %for.cond.cleanup, label %for.cond3.preheader, !llvm.loop !35

for.cond.cleanup9:                                ; preds = %for.body10, %for.cond7.preheader
  %inc21 = add nuw nsw i64 %j.050, 1
  %exitcond55.not = icmp eq i64 %inc21, %m
  br i1 %exitcond55.not, label %for.cond.cleanup5, label %for.cond7.preheader, !llvm.loop !36

for.body10:                                       ; preds = %for.body10.lr.ph, %for.body10
  %add1948 = phi i32 [ %gep45.promoted, %for.body10.lr.ph ], [ %add19, %for.body10 ]
  %k.047 = phi i64 [ 0, %for.body10.lr.ph ], [ %inc, %for.body10 ]
  %arrayidx = getelementptr i32, ptr %0, i64 %k.047
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %mul12 = mul nuw nsw i64 %k.047, %m
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul12
  %2 = load i32, ptr %gep, align 4, !tbaa !5
  %mul15 = mul i32 %2, %1
  %add19 = add i32 %add1948, %mul15
  store i32 %add19, ptr %gep52, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.047, 1
  %exitcond.not = icmp eq i64 %inc, %p
  br i1 %exitcond.not, label %for.cond.cleanup9, label %for.body10, !llvm.loop !37
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @flattened(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %mul = mul nsw i32 %m, %n
  %cmp32 = icmp sgt i32 %mul, 0
  br i1 %cmp32, label %for.body.preheader, label %for.cond2.preheader

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %mul to i64
  br label %for.body

for.cond2.preheader:                              ; preds = %for.body, %entry
  %cmp336 = icmp sgt i32 %m, 0
  br i1 %cmp336, label %for.cond7.preheader.lr.ph, label %for.cond.cleanup4

for.cond7.preheader.lr.ph:                        ; preds = %for.cond2.preheader
  %cmp834 = icmp sgt i32 %n, 0
  %0 = zext nneg i32 %m to i64
  %wide.trip.count44 = zext nneg i32 %n to i64
  br label %for.cond7.preheader

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %mul1 = mul i32 %1, 3
  store i32 %mul1, ptr %arrayidx, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond2.preheader, label %for.body, !llvm.loop !38

for.cond7.preheader:                              ; preds = %for.cond7.preheader.lr.ph, %for.cond.cleanup9
  %indvars.iv46 = phi i64 [ 0, %for.cond7.preheader.lr.ph ], [ %indvars.iv.next47, %for.cond.cleanup9 ]
  br i1 %cmp834, label %for.body10.preheader, label %for.cond.cleanup9

for.body10.preheader:                             ; preds = %for.cond7.preheader
  %invariant.gep = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv46
  br label %for.body10

for.cond.cleanup4:                                ; preds = %for.cond.cleanup9, %for.cond2.preheader
  ret void

for.cond.cleanup9:                                ; preds = %for.body10, %for.cond7.preheader
  %indvars.iv.next47 = add nuw nsw i64 %indvars.iv46, 1
  %exitcond50.not = icmp eq i64 %indvars.iv.next47, %0
  br i1 %exitcond50.not, label %for.cond.cleanup4, label %for.cond7.preheader, !llvm.loop !39

for.body10:                                       ; preds = %for.body10.preheader, %for.body10
  %indvars.iv39 = phi i64 [ 0, %for.body10.preheader ], [ %indvars.iv.next40, %for.body10 ]
  %2 = mul nuw nsw i64 %indvars.iv39, %0
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %2
  %3 = load i32, ptr %gep, align 4, !tbaa !5
  %4 = trunc nuw nsw i64 %indvars.iv39 to i32
  %add14 = add i32 %3, %4
  store i32 %add14, ptr %gep, align 4, !tbaa !5
  %indvars.iv.next40 = add nuw nsw i64 %indvars.iv39, 1
  %exitcond45.not = icmp eq i64 %indvars.iv.next40, %wide.trip.count44
  br i1 %exitcond45.not, label %for.cond.cleanup9, label %for.body10, !llvm.loop !40
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @checkered(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp37 = icmp sgt i32 %p, 0
  br i1 %cmp37, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp235 = icmp sgt i32 %n, 1
  %0 = sext i32 %m to i64
  %wide.trip.count54 = zext nneg i32 %p to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv52 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next53, %for.cond.cleanup3 ]
  %indvars.iv = phi i1 [ true, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next, %for.cond.cleanup3 ]
  br i1 %cmp235, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next53 = add nuw nsw i64 %indvars.iv52, 1
  %indvars.iv.next = xor i1 %indvars.iv, true
  %exitcond55.not = icmp eq i64 %indvars.iv.next53, %wide.trip.count54
  br i1 %exitcond55.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !41

for.body4:                                        ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %indvars.iv46 = phi i64 [ %indvars.iv.next47, %for.cond.cleanup7 ], [ 1, %for.cond1.preheader ]
  %indvars.iv39 = phi i1 [ %indvars.iv.next40, %for.cond.cleanup7 ], [ %indvars.iv, %for.cond1.preheader ]
  %1 = add nuw nsw i64 %indvars.iv46, %indvars.iv52
  %2 = trunc nuw nsw i64 %1 to i32
  %rem = and i32 %2, 1
  %cmp633 = icmp slt i32 %rem, %m
  br i1 %cmp633, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.body4
  %3 = zext i1 %indvars.iv39 to i64
  %4 = add nsw i64 %indvars.iv46, -1
  %5 = mul nsw i64 %4, %0
  %6 = mul nsw i64 %indvars.iv46, %0
  %invariant.gep = getelementptr i32, ptr %a, i64 %5
  %invariant.gep56 = getelementptr i32, ptr %a, i64 %6
  br label %for.body8

for.cond.cleanup7:                                ; preds = %for.body8, %for.body4
  %indvars.iv.next47 = add nuw nsw i64 %indvars.iv46, 1
  %indvars.iv.next40 = xor i1 %indvars.iv39, true
  %exitcond.not = icmp eq i64 %indvars.iv.next47, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !42

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %indvars.iv41 = phi i64 [ %3, %for.body8.lr.ph ], [ %indvars.iv.next42, %for.body8 ]
  %gep = getelementptr i32, ptr %invariant.gep, i64 %indvars.iv41
  %7 = load i32, ptr %gep, align 4, !tbaa !5
  %gep57 = getelementptr i32, ptr %invariant.gep56, i64 %indvars.iv41
  %8 = load i32, ptr %gep57, align 4, !tbaa !5
  %add14 = add i32 %8, %7
  store i32 %add14, ptr %gep57, align 4, !tbaa !5
  %indvars.iv.next42 = add nuw nsw i64 %indvars.iv41, 2
  %cmp6 = icmp slt i64 %indvars.iv.next42, %0
  br i1 %cmp6, label %for.body8, label %for.cond.cleanup7, !llvm.loop !43
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @fields(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp14 = icmp sgt i32 %n, 0
  br i1 %cmp14, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %conv = trunc i64 %indvars.iv to i16
  %arrayidx = getelementptr inbounds nuw %struct.point, ptr %a, i64 %indvars.iv
  store i16 %conv, ptr %arrayidx, align 8, !tbaa !44
  %x = getelementptr inbounds nuw i8, ptr %arrayidx, i64 4
  %0 = load i32, ptr %x, align 4, !tbaa !48
  %conv3 = zext i32 %0 to i64
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %arrayidx5 = getelementptr inbounds nuw %struct.point, ptr %a, i64 %indvars.iv.next
  %y = getelementptr inbounds nuw i8, ptr %arrayidx5, i64 8
  %1 = load i64, ptr %y, align 8, !tbaa !49
  %add6 = add i64 %1, %conv3
  store i64 %add6, ptr %y, align 8, !tbaa !49
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !50
}

; Function Attrs: nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @on_data(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef captures(none) %b, ptr noundef readonly captures(none) %c) local_unnamed_addr #5 {
entry:
  %cmp29 = icmp sgt i32 %n, 0
  br i1 %cmp29, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %if.end, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %if.end
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %if.end ]
  %arrayidx = getelementptr inbounds nuw i8, ptr %c, i64 %indvars.iv
  %0 = load i8, ptr %arrayidx, align 1, !tbaa !23
  %conv = zext i8 %0 to i32
  %and = and i32 %conv, 1
  %tobool.not = icmp eq i32 %and, 0
  br i1 %tobool.not, label %if.end, label %if.then

if.then:                                          ; preds = %for.body
  %and4 = and i32 %conv, 15
  %idxprom5 = zext nneg i32 %and4 to i64
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %b, i64 %idxprom5
  %1 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %2 = load i32, ptr %arrayidx8, align 4, !tbaa !5
  %add = add i32 %2, %1
  store i32 %add, ptr %arrayidx8, align 4, !tbaa !5
  %.pre = load i8, ptr %arrayidx, align 1, !tbaa !23
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body
  %3 = phi i8 [ %.pre, %if.then ], [ %0, %for.body ]
  %4 = and i8 %3, 2
  %tobool13.not = icmp eq i8 %4, 0
  %add.ptr = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %add.ptr14 = getelementptr inbounds nuw i8, ptr %add.ptr, i64 4
  %add.ptr16.idx = shl nuw nsw i64 %indvars.iv, 3
  %add.ptr16 = getelementptr inbounds nuw i8, ptr %b, i64 %add.ptr16.idx
  %cond = select i1 %tobool13.not, ptr %add.ptr16, ptr %add.ptr14
  %5 = trunc nuw nsw i64 %indvars.iv to i32
  store i32 %5, ptr %cond, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !51
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scattered(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noalias noundef captures(none) %a, ptr noalias noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp6 = icmp sgt i32 %n, 0
  br i1 %cmp6, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %indvars.iv
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %div5 = lshr i32 %0, 24
  %mul = mul i32 %div5, %m
  %idxprom1 = zext i32 %mul to i64
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %a, i64 %idxprom1
  %1 = load i32, ptr %arrayidx2, align 4, !tbaa !5
  %add = add i32 %1, 1
  store i32 %add, ptr %arrayidx2, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !52
}

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable
define dso_local void @roots(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef captures(none) %b) local_unnamed_addr #6 {
entry:
  %cmp10 = icmp sgt i32 %n, 0
  br i1 %cmp10, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %indvars.iv
  %0 = load double, ptr %arrayidx, align 8, !tbaa !11
  %call = tail call double @sqrt(double noundef %0) #12, !tbaa !5
  store double %call, ptr %arrayidx, align 8, !tbaa !11
  %arrayidx4 = getelementptr inbounds nuw double, ptr %b, i64 %indvars.iv
  %1 = load double, ptr %arrayidx4, align 8, !tbaa !11
  %add = fadd double %1, 1.000000e+00
  store double %add, ptr %arrayidx4, align 8, !tbaa !11
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !53
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare double @sqrt(double noundef) local_unnamed_addr #7

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local i64 @hashed(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %0 = load i64, ptr %a, align 8, !tbaa !54
  %cmp16 = icmp sgt i64 %n, 1
  br i1 %cmp16, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret i64 %0

for.body:                                         ; preds = %entry, %for.body
  %i.017 = phi i64 [ %inc, %for.body ], [ 1, %entry ]
  %add = add i64 %i.017, %0
  %rem = urem i64 %add, 7
  %mul = mul nuw nsw i64 %i.017, 3
  %add1 = add i64 %mul, %0
  %and = lshr i64 %add1, 1
  %shr = and i64 %and, 7
  %cmp3 = icmp ult i64 %0, %i.017
  %conv4 = zext i1 %cmp3 to i64
  %add2 = add nuw nsw i64 %rem, %conv4
  %add5 = add nuw nsw i64 %add2, %shr
  %arrayidx6 = getelementptr inbounds nuw i64, ptr %a, i64 %i.017
  store i64 %add5, ptr %arrayidx6, align 8, !tbaa !54
  %inc = add nuw nsw i64 %i.017, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !55
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @reloaded(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %shape) local_unnamed_addr #0 {
entry:
  %cmp17 = icmp sgt i32 %n, 0
  br i1 %cmp17, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %cmp1 = icmp sgt i32 %p, 1
  %0 = sext i32 %m to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.inc7, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.inc7
  %indvars.iv22 = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next23, %for.inc7 ]
  br i1 %cmp1, label %for.cond2.preheader, label %for.inc7

for.cond2.preheader:                              ; preds = %for.body
  %1 = load i32, ptr %shape, align 4, !tbaa !5
  %cmp315 = icmp sgt i32 %1, 0
  br i1 %cmp315, label %for.body5.lr.ph, label %for.inc7

for.body5.lr.ph:                                  ; preds = %for.cond2.preheader
  %2 = mul nsw i64 %indvars.iv22, %0
  %invariant.gep = getelementptr i32, ptr %a, i64 %2
  br label %for.body5

for.body5:                                        ; preds = %for.body5.lr.ph, %for.body5
  %indvars.iv = phi i64 [ 0, %for.body5.lr.ph ], [ %indvars.iv.next, %for.body5 ]
  %gep = getelementptr i32, ptr %invariant.gep, i64 %indvars.iv
  %3 = load i32, ptr %gep, align 4, !tbaa !5
  %4 = trunc nuw nsw i64 %indvars.iv to i32
  %add6 = add i32 %3, %4
  store i32 %add6, ptr %gep, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %5 = load i32, ptr %shape, align 4, !tbaa !5
  %6 = sext i32 %5 to i64
  %cmp3 = icmp slt i64 %indvars.iv.next, %6
  br i1 %cmp3, label %for.body5, label %for.inc7, !llvm.loop !56

for.inc7:                                         ; preds = %for.body5, %for.cond2.preheader, %for.body
  %indvars.iv.next23 = add nuw nsw i64 %indvars.iv22, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next23, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !57
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @flagged(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %flag, ptr noundef readonly captures(none) %shape) local_unnamed_addr #0 {
entry:
  %cmp8 = icmp sgt i32 %n, 0
  br i1 %cmp8, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.inc, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.inc ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  store i32 0, ptr %arrayidx, align 4, !tbaa !5
  %0 = load i32, ptr %flag, align 4, !tbaa !5
  %tobool.not = icmp eq i32 %0, 0
  br i1 %tobool.not, label %for.inc, label %if.then

if.then:                                          ; preds = %for.body
  %1 = load i32, ptr %shape, align 4, !tbaa !5
  %add = add i32 %1, 8
  %idxprom1 = zext i32 %add to i64
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %a, i64 %idxprom1
  %2 = load i32, ptr %arrayidx2, align 4, !tbaa !5
  %3 = trunc nuw nsw i64 %indvars.iv to i32
  %add3 = add i32 %2, %3
  store i32 %add3, ptr %arrayidx2, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %for.body, %if.then
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !58
}

; Function Attrs: nounwind uwtable
define dso_local void @calls(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #8 {
entry:
  %cmp29 = icmp sgt i32 %n, 0
  br i1 %cmp29, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %cmp225 = icmp sgt i32 %m, 0
  %cmp727 = icmp sgt i32 %p, 0
  %wide.trip.count = zext nneg i32 %m to i64
  %wide.trip.count35 = zext nneg i32 %p to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup8, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup8
  %i.030 = phi i32 [ 0, %for.body.lr.ph ], [ %inc16, %for.cond.cleanup8 ]
  tail call void @opaque() #12
  br i1 %cmp225, label %for.body4, label %for.cond6.preheader

for.cond6.preheader:                              ; preds = %for.body4, %for.body
  br i1 %cmp727, label %for.body9, label %for.cond.cleanup8

for.body4:                                        ; preds = %for.body, %for.body4
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body4 ], [ 0, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add = add i32 %0, %i.030
  store i32 %add, ptr %arrayidx, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond6.preheader, label %for.body4, !llvm.loop !59

for.cond.cleanup8:                                ; preds = %for.body9, %for.cond6.preheader
  %inc16 = add nuw nsw i32 %i.030, 1
  %exitcond37.not = icmp eq i32 %inc16, %n
  br i1 %exitcond37.not, label %for.cond.cleanup, label %for.body, !llvm.loop !60

for.body9:                                        ; preds = %for.cond6.preheader, %for.body9
  %indvars.iv32 = phi i64 [ %indvars.iv.next33, %for.body9 ], [ 0, %for.cond6.preheader ]
  %arrayidx11 = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv32
  %1 = load i32, ptr %arrayidx11, align 4, !tbaa !5
  %mul = mul i32 %1, 3
  store i32 %mul, ptr %arrayidx11, align 4, !tbaa !5
  %indvars.iv.next33 = add nuw nsw i64 %indvars.iv32, 1
  %exitcond36.not = icmp eq i64 %indvars.iv.next33, %wide.trip.count35
  br i1 %exitcond36.not, label %for.cond.cleanup8, label %for.body9, !llvm.loop !61
}

declare void @opaque() local_unnamed_addr #9

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable
define dso_local void @ported(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef %a) local_unnamed_addr #10 {
entry:
  %cmp4 = icmp sgt i32 %n, 0
  br i1 %cmp4, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %0 = trunc nuw nsw i64 %indvars.iv to i32
  store volatile i32 %0, ptr %arrayidx, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !62
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @searches(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %0 = load i32, ptr %a, align 4, !tbaa !5
  %tobool.not6 = icmp eq i32 %0, 0
  br i1 %tobool.not6, label %for.cond.cleanup, label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %entry, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ 0, %entry ]
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  store i32 %m, ptr %arrayidx8, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv.next
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %tobool.not = icmp eq i32 %1, 0
  br i1 %tobool.not, label %for.cond.cleanup, label %for.body, !llvm.loop !63
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @rows(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef readonly captures(none) %a) local_unnamed_addr #2 {
entry:
  %cmp16 = icmp sgt i32 %n, 0
  br i1 %cmp16, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp214 = icmp sgt i32 %m, 0
  %wide.trip.count22 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv19 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next20, %for.cond.cleanup3 ]
  br i1 %cmp214, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx = getelementptr inbounds nuw ptr, ptr %a, i64 %indvars.iv19
  %0 = load ptr, ptr %arrayidx, align 8, !tbaa !64
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %indvars.iv.next20 = add nuw nsw i64 %indvars.iv19, 1
  %exitcond23.not = icmp eq i64 %indvars.iv.next20, %wide.trip.count22
  br i1 %exitcond23.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !67

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %0, i64 %indvars.iv
  %1 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %add = add i32 %1, 1
  store i32 %add, ptr %arrayidx6, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !68
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @unbounded(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp5 = icmp sgt i32 %n, 0
  br i1 %cmp5, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %b, i64 %indvars.iv
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %idxprom1 = zext i32 %0 to i64
  %arrayidx2 = getelementptr inbounds nuw i32, ptr %a, i64 %idxprom1
  %1 = load i32, ptr %arrayidx2, align 4, !tbaa !5
  %add = add i32 %1, 1
  store i32 %add, ptr %arrayidx2, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !69
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @pragma(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp3 = icmp sgt i32 %n, 0
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %indvars.iv
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add = add i32 %0, 1
  store i32 %add, ptr %arrayidx, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !70
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @padded(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp31 = icmp sgt i32 %n, 0
  br i1 %cmp31, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp229 = icmp sgt i32 %m, 0
  %0 = sext i32 %p to i64
  %1 = zext i32 %m to i64
  %wide.trip.count42 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv36 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next37, %for.cond.cleanup3 ]
  br i1 %cmp229, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %2 = sub nsw i64 %indvars.iv36, %0
  %cmp5 = icmp slt i64 %2, 0
  %3 = mul nuw nsw i64 %indvars.iv36, %1
  %4 = trunc i64 %2 to i32
  %5 = mul i32 %m, %4
  %6 = zext i32 %5 to i64
  %invariant.gep = getelementptr i32, ptr %b, i64 %6
  %invariant.gep44 = getelementptr inbounds nuw i32, ptr %a, i64 %3
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.inc, %for.cond1.preheader
  %indvars.iv.next37 = add nuw nsw i64 %indvars.iv36, 1
  %exitcond43.not = icmp eq i64 %indvars.iv.next37, %wide.trip.count42
  br i1 %exitcond43.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !72

for.body4:                                        ; preds = %for.body4.lr.ph, %for.inc
  %indvars.iv = phi i64 [ 0, %for.body4.lr.ph ], [ %indvars.iv.next, %for.inc ]
  %cmp7.not = icmp eq i64 %indvars.iv, 0
  %or.cond = or i1 %cmp5, %cmp7.not
  br i1 %or.cond, label %for.inc, label %if.then

if.then:                                          ; preds = %for.body4
  %gep = getelementptr i32, ptr %invariant.gep, i64 %indvars.iv
  %arrayidx = getelementptr i8, ptr %gep, i64 -4
  %7 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %gep45 = getelementptr inbounds nuw i32, ptr %invariant.gep44, i64 %indvars.iv
  %8 = load i32, ptr %gep45, align 4, !tbaa !5
  %add14 = add i32 %8, %7
  store i32 %add14, ptr %gep45, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %for.body4, %if.then
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %1
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !73
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @view(i64 noundef %n, i64 noundef %row, i64 noundef %column, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp19 = icmp sgt i64 %n, 0
  br i1 %cmp19, label %for.body4.lr.ph, label %for.cond.cleanup

for.body4.lr.ph:                                  ; preds = %entry, %for.cond.cleanup3
  %i.020 = phi i64 [ %inc9, %for.cond.cleanup3 ], [ 0, %entry ]
  %mul = mul nsw i64 %i.020, %row
  %0 = getelementptr i32, ptr %a, i64 %mul
  %1 = trunc i64 %i.020 to i32
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %inc9 = add nuw nsw i64 %i.020, 1
  %exitcond21.not = icmp eq i64 %inc9, %n
  br i1 %exitcond21.not, label %for.cond.cleanup, label %for.body4.lr.ph, !llvm.loop !74

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.018 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %mul5 = mul nsw i64 %j.018, %column
  %arrayidx = getelementptr i32, ptr %0, i64 %mul5
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %conv7 = add i32 %2, %1
  store i32 %conv7, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.018, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !75
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @heads(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp = icmp sgt i64 %p, 0
  %cmp137 = icmp sgt i64 %n, 0
  %or.cond = and i1 %cmp, %cmp137
  br i1 %or.cond, label %for.cond2.preheader.lr.ph, label %if.end

for.cond2.preheader.lr.ph:                        ; preds = %entry
  %div = sdiv i64 %m, %p
  %cmp733 = icmp sgt i64 %div, 0
  br label %for.cond6.preheader.lr.ph

for.cond6.preheader.lr.ph:                        ; preds = %for.cond.cleanup4, %for.cond2.preheader.lr.ph
  %t.038 = phi i64 [ 0, %for.cond2.preheader.lr.ph ], [ %inc19, %for.cond.cleanup4 ]
  %mul = mul nsw i64 %t.038, %m
  %0 = getelementptr i32, ptr %a, i64 %mul
  br label %for.cond6.preheader

for.cond6.preheader:                              ; preds = %for.cond6.preheader.lr.ph, %for.cond.cleanup8
  %h.036 = phi i64 [ 0, %for.cond6.preheader.lr.ph ], [ %inc16, %for.cond.cleanup8 ]
  br i1 %cmp733, label %for.body9.lr.ph, label %for.cond.cleanup8

for.body9.lr.ph:                                  ; preds = %for.cond6.preheader
  %mul11 = mul nuw nsw i64 %div, %h.036
  %1 = getelementptr i32, ptr %0, i64 %mul11
  %2 = trunc i64 %h.036 to i32
  br label %for.body9

for.cond.cleanup4:                                ; preds = %for.cond.cleanup8
  %inc19 = add nuw nsw i64 %t.038, 1
  %exitcond40.not = icmp eq i64 %inc19, %n
  br i1 %exitcond40.not, label %if.end, label %for.cond6.preheader.lr.ph, !llvm.loop !76

for.cond.cleanup8:                                ; preds = %for.body9, %for.cond6.preheader
  %inc16 = add nuw nsw i64 %h.036, 1
  %exitcond39.not = icmp eq i64 %inc16, %p
  br i1 %exitcond39.not, label %for.cond.cleanup4, label %for.cond6.preheader, !llvm.loop !77

for.body9:                                        ; preds = %for.body9.lr.ph, %for.body9
  %i.034 = phi i64 [ 0, %for.body9.lr.ph ], [ %inc, %for.body9 ]
  %arrayidx = getelementptr i32, ptr %1, i64 %i.034
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %conv14 = add i32 %3, %2
  store i32 %conv14, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.034, 1
  %exitcond.not = icmp eq i64 %inc, %div
  br i1 %exitcond.not, label %for.cond.cleanup8, label %for.body9, !llvm.loop !78

if.end:                                           ; preds = %for.cond.cleanup4, %entry
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @spans(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp23.not = icmp eq i64 %n, 0
  br i1 %cmp23.not, label %for.cond.cleanup, label %for.body.lr.ph

for.body.lr.ph:                                   ; preds = %entry
  %cmp1 = icmp eq i64 %m, -1
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup4, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup4
  %i.024 = phi i64 [ 0, %for.body.lr.ph ], [ %inc10, %for.cond.cleanup4 ]
  %sub = add i64 %i.024, %p
  %cond = select i1 %cmp1, i64 %sub, i64 %m
  %cmp3.not21 = icmp eq i64 %cond, 0
  br i1 %cmp3.not21, label %for.cond.cleanup4, label %for.body5.lr.ph

for.body5.lr.ph:                                  ; preds = %for.body
  %mul6 = mul i64 %i.024, %m
  %0 = getelementptr i32, ptr %a, i64 %mul6
  br label %for.body5

for.cond.cleanup4:                                ; preds = %for.body5, %for.body
  %inc10 = add nuw i64 %i.024, 1
  %exitcond.not = icmp eq i64 %inc10, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !79

for.body5:                                        ; preds = %for.body5.lr.ph, %for.body5
  %j.022 = phi i64 [ 0, %for.body5.lr.ph ], [ %inc, %for.body5 ]
  %arrayidx = getelementptr i32, ptr %0, i64 %j.022
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %2 = trunc i64 %j.022 to i32
  %conv8 = add i32 %1, %2
  store i32 %conv8, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw i64 %j.022, 1
  %cmp3.not = icmp eq i64 %inc, %cond
  br i1 %cmp3.not, label %for.cond.cleanup4, label %for.body5, !llvm.loop !80
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @copied(i64 noundef %n, i64 noundef %m, i64 noundef %length, ptr noundef captures(none) %a, ptr noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp36 = icmp sgt i64 %n, 0
  br i1 %cmp36, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp234 = icmp sgt i64 %m, 0
  %mul16 = shl i64 %length, 2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %t.037 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc18, %for.cond.cleanup3 ]
  br i1 %cmp234, label %for.cond5.preheader, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %i.035 = phi i64 [ %inc14, %for.cond.cleanup7 ], [ 0, %for.cond1.preheader ]
  %invariant.gep = getelementptr i32, ptr %a, i64 %i.035
  %mul9 = mul nuw nsw i64 %i.035, %m
  %0 = getelementptr i32, ptr %b, i64 %mul9
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  tail call void @llvm.memmove.p0.p0.i64(ptr align 4 %a, ptr align 4 %b, i64 %mul16, i1 false)
  %inc18 = add nuw nsw i64 %t.037, 1
  %exitcond39.not = icmp eq i64 %inc18, %n
  br i1 %exitcond39.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !81

for.cond.cleanup7:                                ; preds = %for.body8
  %inc14 = add nuw nsw i64 %i.035, 1
  %exitcond38.not = icmp eq i64 %inc14, %m
  br i1 %exitcond38.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !82

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %j.033 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.body8 ]
  %mul = mul nuw nsw i64 %j.033, %m
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul
  %1 = load i32, ptr %gep, align 4, !tbaa !5
  %arrayidx11 = getelementptr i32, ptr %0, i64 %j.033
  %2 = load i32, ptr %arrayidx11, align 4, !tbaa !5
  %add12 = add i32 %2, %1
  store i32 %add12, ptr %arrayidx11, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.033, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !83
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @sparse(i64 noundef %n, i64 noundef %m, i64 noundef %step, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp = icmp sgt i64 %step, 0
  %cmp122 = icmp sgt i64 %n, 0
  %or.cond = and i1 %cmp, %cmp122
  br i1 %or.cond, label %for.cond2.preheader.lr.ph, label %if.end

for.cond2.preheader.lr.ph:                        ; preds = %entry
  %cmp320 = icmp sgt i64 %m, 0
  br label %for.cond2.preheader

for.cond2.preheader:                              ; preds = %for.cond2.preheader.lr.ph, %for.cond.cleanup4
  %i.023 = phi i64 [ 0, %for.cond2.preheader.lr.ph ], [ %inc, %for.cond.cleanup4 ]
  br i1 %cmp320, label %for.body5.lr.ph, label %for.cond.cleanup4

for.body5.lr.ph:                                  ; preds = %for.cond2.preheader
  %arrayidx = getelementptr inbounds nuw [32 x i32], ptr %a, i64 %i.023
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %arrayidx, i64 %i.023
  br label %for.body5

for.cond.cleanup4:                                ; preds = %for.body5, %for.cond2.preheader
  %inc = add nuw nsw i64 %i.023, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %if.end, label %for.cond2.preheader, !llvm.loop !84

for.body5:                                        ; preds = %for.body5.lr.ph, %for.body5
  %j.021 = phi i64 [ 0, %for.body5.lr.ph ], [ %add9, %for.body5 ]
  %0 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %arrayidx, i64 %j.021
  %1 = load i32, ptr %arrayidx8, align 4, !tbaa !5
  %add = add i32 %1, %0
  store i32 %add, ptr %arrayidx8, align 4, !tbaa !5
  %add9 = add nuw nsw i64 %j.021, %step
  %cmp3 = icmp slt i64 %add9, %m
  br i1 %cmp3, label %for.body5, label %for.cond.cleanup4, !llvm.loop !85

if.end:                                           ; preds = %for.cond.cleanup4, %entry
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @slanted(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cond = tail call i32 @llvm.smax.i32(i32 %n, i32 3)
  %cond6 = tail call i32 @llvm.smax.i32(i32 %p, i32 0)
  %0 = zext nneg i32 %cond6 to i64
  %wide.trip.count = zext nneg i32 %cond to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup15
  ret void

for.body:                                         ; preds = %entry, %for.cond.cleanup15
  %indvars.iv42 = phi i64 [ 0, %entry ], [ %indvars.iv.next43, %for.cond.cleanup15 ]
  %1 = trunc i64 %indvars.iv42 to i32
  %2 = add i32 %1, 40
  %cond13 = tail call i32 @llvm.smin.i32(i32 %m, i32 %2)
  %cmp1437 = icmp slt i32 %cond6, %cond13
  br i1 %cmp1437, label %for.body16.lr.ph, label %for.cond.cleanup15

for.body16.lr.ph:                                 ; preds = %for.body
  %invariant.gep = getelementptr inbounds nuw i32, ptr %b, i64 %indvars.iv42
  %3 = shl i64 %indvars.iv42, 4
  %4 = and i64 %3, 4294967280
  %sext = zext nneg i32 %cond13 to i64
  %invariant.gep47 = getelementptr inbounds nuw i32, ptr %a, i64 %4
  br label %for.body16

for.cond.cleanup15:                               ; preds = %for.body16, %for.body
  %indvars.iv.next43 = add nuw nsw i64 %indvars.iv42, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next43, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !86

for.body16:                                       ; preds = %for.body16.lr.ph, %for.body16
  %indvars.iv = phi i64 [ %0, %for.body16.lr.ph ], [ %indvars.iv.next, %for.body16 ]
  %gep = getelementptr inbounds nuw [16 x i32], ptr %invariant.gep, i64 %indvars.iv
  %5 = load i32, ptr %gep, align 4, !tbaa !5
  %gep48 = getelementptr inbounds nuw i32, ptr %invariant.gep47, i64 %indvars.iv
  %6 = load i32, ptr %gep48, align 4, !tbaa !5
  %add22 = add i32 %6, %5
  store i32 %add22, ptr %gep48, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %7 = icmp samesign ult i64 %indvars.iv.next, %sext
  br i1 %7, label %for.body16, label %for.cond.cleanup15, !llvm.loop !87
}

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable
define dso_local void @activated(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #6 {
entry:
  %cmp8 = icmp sgt i32 %n, 0
  br i1 %cmp8, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %indvars.iv
  %0 = load double, ptr %arrayidx, align 8, !tbaa !11
  %call = tail call double @exp(double noundef %0) #12, !tbaa !5
  %fneg = fneg double %call
  %call1 = tail call double @exp(double noundef %fneg) #12, !tbaa !5
  store double %call1, ptr %arrayidx, align 8, !tbaa !11
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !88
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare double @exp(double noundef) local_unnamed_addr #7

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable
define dso_local void @mixed_errors(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #6 {
entry:
  %cmp8 = icmp sgt i32 %n, 0
  br i1 %cmp8, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %indvars.iv
  %0 = load double, ptr %arrayidx, align 8, !tbaa !11
  %call = tail call double @exp(double noundef %0) #12, !tbaa !5
  %call1 = tail call double @sqrt(double noundef %call) #12, !tbaa !5
  store double %call1, ptr %arrayidx, align 8, !tbaa !11
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !89
}

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable
define dso_local void @logarithms(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #6 {
entry:
  %cmp7 = icmp sgt i32 %n, 0
  br i1 %cmp7, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %for.body
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %for.body ]
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %indvars.iv
  %0 = load double, ptr %arrayidx, align 8, !tbaa !11
  %call = tail call double @log(double noundef %0) #12, !tbaa !5
  store double %call, ptr %arrayidx, align 8, !tbaa !11
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !90
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare double @log(double noundef) local_unnamed_addr #7

; Function Attrs: nounwind uwtable
define dso_local void @complex_product(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %a) local_unnamed_addr #8 {
entry:
  %cmp10 = icmp sgt i32 %n, 0
  br i1 %cmp10, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %complex_mul_cont, %entry
  ret void

for.body:                                         ; preds = %for.body.preheader, %complex_mul_cont
  %indvars.iv = phi i64 [ 0, %for.body.preheader ], [ %indvars.iv.next, %complex_mul_cont ]
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %arrayidx = getelementptr inbounds nuw { double, double }, ptr %a, i64 %indvars.iv.next
  %arrayidx.real = load double, ptr %arrayidx, align 8
  %arrayidx.imagp = getelementptr inbounds nuw i8, ptr %arrayidx, i64 8
  %arrayidx.imag = load double, ptr %arrayidx.imagp, align 8
  %arrayidx2 = getelementptr inbounds nuw { double, double }, ptr %a, i64 %indvars.iv
  %arrayidx2.real = load double, ptr %arrayidx2, align 8
  %arrayidx2.imagp = getelementptr inbounds nuw i8, ptr %arrayidx2, i64 8
  %arrayidx2.imag = load double, ptr %arrayidx2.imagp, align 8
  %mul_ac = fmul double %arrayidx.real, %arrayidx2.real
  %mul_bd = fmul double %arrayidx.imag, %arrayidx2.imag
  %mul_ad = fmul double %arrayidx.imag, %arrayidx2.real
  %mul_bc = fmul double %arrayidx.real, %arrayidx2.imag
  %mul_r = fsub double %mul_ac, %mul_bd
  %mul_i = fadd double %mul_ad, %mul_bc
  %isnan_cmp = fcmp uno double %mul_r, 0.000000e+00
  br i1 %isnan_cmp, label %complex_mul_imag_nan, label %complex_mul_cont, !prof !91

complex_mul_imag_nan:                             ; preds = %for.body
  %isnan_cmp3 = fcmp uno double %mul_i, 0.000000e+00
  br i1 %isnan_cmp3, label %complex_mul_libcall, label %complex_mul_cont, !prof !91

complex_mul_libcall:                              ; preds = %complex_mul_imag_nan
  %call = tail call { double, double } @__muldc3(double noundef %arrayidx2.real, double noundef %arrayidx2.imag, double noundef %arrayidx.real, double noundef %arrayidx.imag) #12
  %0 = extractvalue { double, double } %call, 0
  %1 = extractvalue { double, double } %call, 1
  br label %complex_mul_cont

complex_mul_cont:                                 ; preds = %complex_mul_libcall, %complex_mul_imag_nan, %for.body
  %real_mul_phi = phi double [ %mul_r, %for.body ], [ %mul_r, %complex_mul_imag_nan ], [ %0, %complex_mul_libcall ]
  %imag_mul_phi = phi double [ %mul_i, %for.body ], [ %mul_i, %complex_mul_imag_nan ], [ %1, %complex_mul_libcall ]
  store double %real_mul_phi, ptr %arrayidx2, align 8
  store double %imag_mul_phi, ptr %arrayidx2.imagp, align 8
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !llvm.loop !92
}

declare { double, double } @__muldc3(double, double, double, double) local_unnamed_addr

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @pitched(i64 noundef %n, i64 noundef %plane, i64 noundef %row, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp32 = icmp sgt i64 %n, 0
  br i1 %cmp32, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup

for.cond5.preheader.lr.ph:                        ; preds = %entry, %for.cond.cleanup3
  %i.033 = phi i64 [ %inc17, %for.cond.cleanup3 ], [ 0, %entry ]
  %mul = mul nsw i64 %i.033, %plane
  %0 = getelementptr i32, ptr %a, i64 %mul
  %1 = trunc i64 %i.033 to i32
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.031 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc14, %for.cond.cleanup7 ]
  %mul9 = mul nsw i64 %j.031, %row
  %2 = getelementptr i32, ptr %0, i64 %mul9
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc17 = add nuw nsw i64 %i.033, 1
  %exitcond35.not = icmp eq i64 %inc17, %n
  br i1 %exitcond35.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph, !llvm.loop !93

for.cond.cleanup7:                                ; preds = %for.body8
  %inc14 = add nuw nsw i64 %j.031, 1
  %exitcond34.not = icmp eq i64 %inc14, %n
  br i1 %exitcond34.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !94

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %k.029 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.body8 ]
  %arrayidx = getelementptr i32, ptr %2, i64 %k.029
  %3 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %conv12 = add i32 %3, %1
  store i32 %conv12, ptr %arrayidx, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.029, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !95
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #11

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #11

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #11

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #4 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress nocallback nofree nounwind willreturn memory(errnomem: write) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #11 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #12 = { nounwind }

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
!11 = !{!12, !12, i64 0}
!12 = !{!"double", !7, i64 0}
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
!23 = !{!7, !7, i64 0}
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
!40 = distinct !{!40, !10}
!41 = distinct !{!41, !10}
!42 = distinct !{!42, !10}
!43 = distinct !{!43, !10}
!44 = !{!45, !46, i64 0}
!45 = !{!"point", !46, i64 0, !6, i64 4, !47, i64 8}
!46 = !{!"short", !7, i64 0}
!47 = !{!"long", !7, i64 0}
!48 = !{!45, !6, i64 4}
!49 = !{!45, !47, i64 8}
!50 = distinct !{!50, !10}
!51 = distinct !{!51, !10}
!52 = distinct !{!52, !10}
!53 = distinct !{!53, !10}
!54 = !{!47, !47, i64 0}
!55 = distinct !{!55, !10}
!56 = distinct !{!56, !10}
!57 = distinct !{!57, !10}
!58 = distinct !{!58, !10}
!59 = distinct !{!59, !10}
!60 = distinct !{!60, !10}
!61 = distinct !{!61, !10}
!62 = distinct !{!62, !10}
!63 = distinct !{!63, !10}
!64 = !{!65, !65, i64 0}
!65 = !{!"p1 int", !66, i64 0}
!66 = !{!"any pointer", !7, i64 0}
!67 = distinct !{!67, !10}
!68 = distinct !{!68, !10}
!69 = distinct !{!69, !10}
!70 = distinct !{!70, !10, !71}
!71 = !{!"llvm.loop.distribute.enable", i1 true}
!72 = distinct !{!72, !10}
!73 = distinct !{!73, !10}
!74 = distinct !{!74, !10}
!75 = distinct !{!75, !10}
!76 = distinct !{!76, !10}
!77 = distinct !{!77, !10}
!78 = distinct !{!78, !10}
!79 = distinct !{!79, !10}
!80 = distinct !{!80, !10}
!81 = distinct !{!81, !10}
!82 = distinct !{!82, !10}
!83 = distinct !{!83, !10}
!84 = distinct !{!84, !10}
!85 = distinct !{!85, !10}
!86 = distinct !{!86, !10}
!87 = distinct !{!87, !10}
!88 = distinct !{!88, !10}
!89 = distinct !{!89, !10}
!90 = distinct !{!90, !10}
!91 = !{!"branch_weights", i32 1, i32 1048575}
!92 = distinct !{!92, !10}
!93 = distinct !{!93, !10}
!94 = distinct !{!94, !10}
!95 = distinct !{!95, !10}
