; ModuleID = 'nests.c'
source_filename = "nests.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @product(i32 noundef %n, i32 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef writeonly captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp43 = icmp sgt i32 %n, 0
  br i1 %cmp43, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp241 = icmp sgt i32 %m, 0
  %0 = zext i32 %m to i64
  %1 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv55 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next56, %for.cond.cleanup3 ]
  br i1 %cmp241, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %2 = mul nuw nsw i64 %indvars.iv55, %1
  %3 = mul nuw nsw i64 %indvars.iv55, %0
  %invariant.gep = getelementptr inbounds nuw double, ptr %a, i64 %2
  %invariant.gep64 = getelementptr inbounds nuw double, ptr %c, i64 %3
  br label %for.body8.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.body8.preheader:                              ; preds = %for.cond.cleanup7, %for.cond5.preheader.lr.ph
  %indvars.iv49 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next50, %for.cond.cleanup7 ]
  %invariant.gep62 = getelementptr inbounds nuw double, ptr %b, i64 %indvars.iv49
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next56 = add nuw nsw i64 %indvars.iv55, 1
  %exitcond61.not = icmp eq i64 %indvars.iv.next56, %1
  br i1 %exitcond61.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !8

for.cond.cleanup7:                                ; preds = %for.body8
  %gep65 = getelementptr inbounds nuw double, ptr %invariant.gep64, i64 %indvars.iv49
  store double %7, ptr %gep65, align 8, !tbaa !10
  %indvars.iv.next50 = add nuw nsw i64 %indvars.iv49, 1
  %exitcond54.not = icmp eq i64 %indvars.iv.next50, %0
  br i1 %exitcond54.not, label %for.cond.cleanup3, label %for.body8.preheader, !llvm.loop !12

for.body8:                                        ; preds = %for.body8.preheader, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body8.preheader ], [ %indvars.iv.next, %for.body8 ]
  %s.039 = phi double [ 0.000000e+00, %for.body8.preheader ], [ %7, %for.body8 ]
  %gep = getelementptr inbounds nuw double, ptr %invariant.gep, i64 %indvars.iv
  %4 = load double, ptr %gep, align 8, !tbaa !10
  %5 = mul nuw nsw i64 %indvars.iv, %0
  %gep63 = getelementptr inbounds nuw double, ptr %invariant.gep62, i64 %5
  %6 = load double, ptr %gep63, align 8, !tbaa !10
  %7 = tail call double @llvm.fmuladd.f64(double %4, double %6, double %s.039)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %1
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !13
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scaled_product(i32 noundef %n, i32 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp52 = icmp sgt i32 %n, 0
  br i1 %cmp52, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp250 = icmp sgt i32 %m, 0
  %0 = zext nneg i32 %n to i64
  %1 = zext i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv64 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next65, %for.cond.cleanup3 ]
  br i1 %cmp250, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %2 = mul nuw nsw i64 %indvars.iv64, %0
  %3 = mul nuw nsw i64 %indvars.iv64, %1
  %invariant.gep = getelementptr inbounds nuw float, ptr %a, i64 %2
  %invariant.gep73 = getelementptr inbounds nuw float, ptr %c, i64 %3
  br label %for.body8.lr.ph

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.body8.lr.ph:                                  ; preds = %for.cond.cleanup7, %for.cond5.preheader.lr.ph
  %indvars.iv57 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next58, %for.cond.cleanup7 ]
  %4 = mul nuw nsw i64 %indvars.iv57, %0
  %invariant.gep71 = getelementptr inbounds nuw float, ptr %b, i64 %4
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next65 = add nuw nsw i64 %indvars.iv64, 1
  %exitcond70.not = icmp eq i64 %indvars.iv.next65, %0
  br i1 %exitcond70.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !14

for.cond.cleanup7:                                ; preds = %for.body8
  %gep74 = getelementptr inbounds nuw float, ptr %invariant.gep73, i64 %indvars.iv57
  %5 = load float, ptr %gep74, align 4, !tbaa !15
  %6 = tail call float @llvm.fmuladd.f32(float %9, float 2.000000e+00, float %5)
  store float %6, ptr %gep74, align 4, !tbaa !15
  %indvars.iv.next58 = add nuw nsw i64 %indvars.iv57, 1
  %exitcond63.not = icmp eq i64 %indvars.iv.next58, %1
  br i1 %exitcond63.not, label %for.cond.cleanup3, label %for.body8.lr.ph, !llvm.loop !17

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body8.lr.ph ], [ %indvars.iv.next, %for.body8 ]
  %s.048 = phi float [ 0.000000e+00, %for.body8.lr.ph ], [ %9, %for.body8 ]
  %gep = getelementptr inbounds nuw float, ptr %invariant.gep, i64 %indvars.iv
  %7 = load float, ptr %gep, align 4, !tbaa !15
  %gep72 = getelementptr inbounds nuw float, ptr %invariant.gep71, i64 %indvars.iv
  %8 = load float, ptr %gep72, align 4, !tbaa !15
  %9 = tail call float @llvm.fmuladd.f32(float %7, float %8, float %s.048)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %0
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !18
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @triangular_solve(i32 noundef %n, i32 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp62 = icmp sgt i32 %m, 0
  br i1 %cmp62, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp259 = icmp sgt i32 %n, 0
  %i.055 = add i32 %n, 1
  %0 = zext i32 %n to i64
  %1 = zext nneg i32 %m to i64
  %2 = sext i32 %n to i64
  %3 = zext nneg i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv78 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next79, %for.cond.cleanup3 ]
  br i1 %cmp259, label %for.cond5.preheader.preheader, label %for.cond.cleanup3

for.cond5.preheader.preheader:                    ; preds = %for.cond1.preheader
  %invariant.gep83 = getelementptr double, ptr %b, i64 %indvars.iv78
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.preheader, %for.cond.cleanup7
  %indvars.iv70 = phi i64 [ %2, %for.cond5.preheader.preheader ], [ %indvars.iv.next71, %for.cond.cleanup7 ]
  %indvars.iv = phi i64 [ %0, %for.cond5.preheader.preheader ], [ %indvars.iv.next, %for.cond.cleanup7 ]
  %indvars.iv.next71 = add nsw i64 %indvars.iv70, -1
  %indvars.iv.next = add nsw i64 %indvars.iv, -1
  %cmp656 = icmp slt i64 %indvars.iv70, %2
  %4 = mul nsw i64 %indvars.iv.next71, %3
  %5 = add nsw i64 %4, %indvars.iv78
  br i1 %cmp656, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %arrayidx18 = getelementptr inbounds double, ptr %b, i64 %5
  %arrayidx18.promoted = load double, ptr %arrayidx18, align 8, !tbaa !10
  %6 = trunc i64 %indvars.iv.next71 to i32
  %7 = mul i32 %n, %6
  %8 = zext i32 %7 to i64
  %invariant.gep = getelementptr double, ptr %a, i64 %8
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next79 = add nuw nsw i64 %indvars.iv78, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next79, %1
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !19

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %9 = trunc nuw nsw i64 %indvars.iv.next71 to i32
  %add20 = mul i32 %i.055, %9
  %idxprom21 = sext i32 %add20 to i64
  %arrayidx22 = getelementptr inbounds double, ptr %a, i64 %idxprom21
  %10 = load double, ptr %arrayidx22, align 8, !tbaa !10
  %arrayidx26 = getelementptr inbounds double, ptr %b, i64 %5
  %11 = load double, ptr %arrayidx26, align 8, !tbaa !10
  %div = fdiv double %11, %10
  store double %div, ptr %arrayidx26, align 8, !tbaa !10
  %cmp2 = icmp sgt i64 %indvars.iv70, 1
  br i1 %cmp2, label %for.cond5.preheader, label %for.cond.cleanup3, !llvm.loop !20

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %indvars.iv64 = phi i64 [ %indvars.iv, %for.body8.lr.ph ], [ %indvars.iv.next65, %for.body8 ]
  %12 = phi double [ %arrayidx18.promoted, %for.body8.lr.ph ], [ %16, %for.body8 ]
  %gep = getelementptr double, ptr %invariant.gep, i64 %indvars.iv64
  %13 = load double, ptr %gep, align 8, !tbaa !10
  %14 = mul nuw nsw i64 %indvars.iv64, %1
  %gep84 = getelementptr double, ptr %invariant.gep83, i64 %14
  %15 = load double, ptr %gep84, align 8, !tbaa !10
  %neg = fneg double %13
  %16 = tail call double @llvm.fmuladd.f64(double %neg, double %15, double %12)
  store double %16, ptr %arrayidx18, align 8, !tbaa !10
  %indvars.iv.next65 = add nuw nsw i64 %indvars.iv64, 1
  %17 = trunc nuw i64 %indvars.iv.next65 to i32
  %cmp6 = icmp sgt i32 %n, %17
  br i1 %cmp6, label %for.body8, label %for.cond.cleanup7, !llvm.loop !21
}

; Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable
define dso_local void @factorize(i32 noundef %n, ptr noundef captures(none) %a) local_unnamed_addr #2 {
entry:
  %cmp78 = icmp sgt i32 %n, 0
  br i1 %cmp78, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %j.073 = add nuw i32 %n, 1
  %0 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv91 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next92, %for.cond.cleanup3 ]
  %cmp276.not = icmp eq i64 %indvars.iv91, 0
  br i1 %cmp276.not, label %for.cond.cleanup3, label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %1 = mul nuw nsw i64 %indvars.iv91, %0
  %2 = and i64 %1, 4294967295
  %invariant.gep = getelementptr inbounds nuw double, ptr %a, i64 %2
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %indvars.iv83 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next84, %for.cond.cleanup7 ]
  %cmp674.not = icmp eq i64 %indvars.iv83, 0
  br i1 %cmp674.not, label %for.cond.cleanup7, label %for.body8.lr.ph

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %3 = add nuw nsw i64 %indvars.iv83, %1
  %arrayidx17 = getelementptr inbounds nuw double, ptr %a, i64 %3
  %arrayidx17.promoted = load double, ptr %arrayidx17, align 8, !tbaa !10
  %4 = trunc i64 %indvars.iv83 to i32
  %5 = mul i32 %n, %4
  %6 = zext i32 %5 to i64
  %invariant.gep97 = getelementptr inbounds nuw double, ptr %a, i64 %6
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %7 = trunc nuw nsw i64 %indvars.iv91 to i32
  %add30 = mul i32 %j.073, %7
  %idxprom31 = sext i32 %add30 to i64
  %arrayidx32 = getelementptr inbounds double, ptr %a, i64 %idxprom31
  %8 = load double, ptr %arrayidx32, align 8, !tbaa !10
  %call = tail call double @sqrt(double noundef %8) #4, !tbaa !4
  store double %call, ptr %arrayidx32, align 8, !tbaa !10
  %indvars.iv.next92 = add nuw nsw i64 %indvars.iv91, 1
  %exitcond96.not = icmp eq i64 %indvars.iv.next92, %wide.trip.count
  br i1 %exitcond96.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !22

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %.pre-phi = phi i64 [ %1, %for.cond5.preheader ], [ %3, %for.body8 ]
  %9 = trunc nuw nsw i64 %indvars.iv83 to i32
  %add19 = mul i32 %j.073, %9
  %idxprom20 = sext i32 %add19 to i64
  %arrayidx21 = getelementptr inbounds double, ptr %a, i64 %idxprom20
  %10 = load double, ptr %arrayidx21, align 8, !tbaa !10
  %arrayidx25 = getelementptr inbounds nuw double, ptr %a, i64 %.pre-phi
  %11 = load double, ptr %arrayidx25, align 8, !tbaa !10
  %div = fdiv double %11, %10
  store double %div, ptr %arrayidx25, align 8, !tbaa !10
  %indvars.iv.next84 = add nuw nsw i64 %indvars.iv83, 1
  %exitcond90.not = icmp eq i64 %indvars.iv.next84, %indvars.iv91
  br i1 %exitcond90.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !23

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body8.lr.ph ], [ %indvars.iv.next, %for.body8 ]
  %12 = phi double [ %arrayidx17.promoted, %for.body8.lr.ph ], [ %15, %for.body8 ]
  %gep = getelementptr inbounds nuw double, ptr %invariant.gep, i64 %indvars.iv
  %13 = load double, ptr %gep, align 8, !tbaa !10
  %gep98 = getelementptr inbounds nuw double, ptr %invariant.gep97, i64 %indvars.iv
  %14 = load double, ptr %gep98, align 8, !tbaa !10
  %neg = fneg double %13
  %15 = tail call double @llvm.fmuladd.f64(double %neg, double %14, double %12)
  store double %15, ptr %arrayidx17, align 8, !tbaa !10
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %indvars.iv83
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !24
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(errnomem: write)
declare double @sqrt(double noundef) local_unnamed_addr #3

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @stencil(i32 noundef %n, i32 noundef %m, ptr noundef captures(none) %a, ptr noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp61 = icmp sgt i32 %n, 0
  br i1 %cmp61, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %sub = add i32 %m, -1
  %cmp257 = icmp sgt i32 %m, 2
  %wide.trip.count = zext nneg i32 %sub to i64
  %wide.trip.count67 = zext nneg i32 %sub to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup18
  %t.062 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %inc37, %for.cond.cleanup18 ]
  br i1 %cmp257, label %for.body4, label %for.cond.cleanup18

for.cond.cleanup:                                 ; preds = %for.cond.cleanup18, %entry
  ret void

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body4 ], [ 1, %for.cond1.preheader ]
  %0 = getelementptr double, ptr %a, i64 %indvars.iv
  %arrayidx = getelementptr i8, ptr %0, i64 -8
  %1 = load double, ptr %arrayidx, align 8, !tbaa !10
  %2 = load double, ptr %0, align 8, !tbaa !10
  %add = fadd double %1, %2
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %arrayidx10 = getelementptr inbounds nuw double, ptr %a, i64 %indvars.iv.next
  %3 = load double, ptr %arrayidx10, align 8, !tbaa !10
  %add11 = fadd double %add, %3
  %div = fdiv double %add11, 3.000000e+00
  %arrayidx13 = getelementptr inbounds nuw double, ptr %b, i64 %indvars.iv
  store double %div, ptr %arrayidx13, align 8, !tbaa !10
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.body19, label %for.body4, !llvm.loop !25

for.cond.cleanup18:                               ; preds = %for.body19, %for.cond1.preheader
  %inc37 = add nuw nsw i32 %t.062, 1
  %exitcond69.not = icmp eq i32 %inc37, %n
  br i1 %exitcond69.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !26

for.body19:                                       ; preds = %for.body4, %for.body19
  %indvars.iv64 = phi i64 [ %indvars.iv.next65, %for.body19 ], [ 1, %for.body4 ]
  %4 = getelementptr double, ptr %b, i64 %indvars.iv64
  %arrayidx22 = getelementptr i8, ptr %4, i64 -8
  %5 = load double, ptr %arrayidx22, align 8, !tbaa !10
  %6 = load double, ptr %4, align 8, !tbaa !10
  %add25 = fadd double %5, %6
  %indvars.iv.next65 = add nuw nsw i64 %indvars.iv64, 1
  %arrayidx28 = getelementptr inbounds nuw double, ptr %b, i64 %indvars.iv.next65
  %7 = load double, ptr %arrayidx28, align 8, !tbaa !10
  %add29 = fadd double %add25, %7
  %div30 = fdiv double %add29, 3.000000e+00
  %arrayidx32 = getelementptr inbounds nuw double, ptr %a, i64 %indvars.iv64
  store double %div30, ptr %arrayidx32, align 8, !tbaa !10
  %exitcond68.not = icmp eq i64 %indvars.iv.next65, %wide.trip.count67
  br i1 %exitcond68.not, label %for.cond.cleanup18, label %for.body19, !llvm.loop !27
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @sweep(i32 noundef %n, i32 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp33 = icmp sgt i32 %n, 1
  br i1 %cmp33, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp231 = icmp sgt i32 %m, 1
  %0 = sext i32 %m to i64
  %wide.trip.count44 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %m to i64
  %1 = shl nsw i64 %0, 3
  %2 = shl nsw i64 %0, 3
  %3 = getelementptr i8, ptr %a, i64 %1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvar = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvar.next, %for.cond.cleanup3 ]
  %indvars.iv38 = phi i64 [ 1, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next39, %for.cond.cleanup3 ]
  br i1 %cmp231, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %4 = mul i64 %2, %indvar
  %scevgep = getelementptr i8, ptr %3, i64 %4
  %5 = add nsw i64 %indvars.iv38, -1
  %6 = mul nsw i64 %5, %0
  %7 = mul nuw nsw i64 %indvars.iv38, %0
  %invariant.gep = getelementptr double, ptr %a, i64 %6
  %invariant.gep46 = getelementptr double, ptr %a, i64 %7
  %load_initial = load double, ptr %scevgep, align 8
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %indvars.iv.next39 = add nuw nsw i64 %indvars.iv38, 1
  %exitcond45.not = icmp eq i64 %indvars.iv.next39, %wide.trip.count44
  %indvar.next = add i64 %indvar, 1
  br i1 %exitcond45.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !28

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %store_forwarded = phi double [ %load_initial, %for.body4.lr.ph ], [ %div, %for.body4 ]
  %indvars.iv = phi i64 [ 1, %for.body4.lr.ph ], [ %indvars.iv.next, %for.body4 ]
  %gep = getelementptr double, ptr %invariant.gep, i64 %indvars.iv
  %8 = load double, ptr %gep, align 8, !tbaa !10
  %gep47 = getelementptr double, ptr %invariant.gep46, i64 %indvars.iv
  %add10 = fadd double %8, %store_forwarded
  %div = fmul double %add10, 5.000000e-01
  store double %div, ptr %gep47, align 8, !tbaa !10
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !29
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local double @live_sum(i32 noundef %n, i32 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp26 = icmp sgt i32 %m, 0
  br i1 %cmp26, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp223 = icmp sgt i32 %n, 0
  %0 = zext nneg i32 %m to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv33 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next34, %for.cond.cleanup3 ]
  %sum.027 = phi double [ 0.000000e+00, %for.cond1.preheader.lr.ph ], [ %sum.1.lcssa, %for.cond.cleanup3 ]
  br i1 %cmp223, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  %sum.0.lcssa = phi double [ 0.000000e+00, %entry ], [ %sum.1.lcssa, %for.cond.cleanup3 ]
  ret double %sum.0.lcssa

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %sum.1.lcssa = phi double [ %sum.027, %for.cond1.preheader ], [ %add5, %for.body4 ]
  %indvars.iv.next34 = add nuw nsw i64 %indvars.iv33, 1
  %exitcond37.not = icmp eq i64 %indvars.iv.next34, %0
  br i1 %exitcond37.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !30

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body4 ], [ 0, %for.cond1.preheader ]
  %sum.124 = phi double [ %add5, %for.body4 ], [ %sum.027, %for.cond1.preheader ]
  %1 = mul nuw nsw i64 %indvars.iv, %0
  %2 = add nuw nsw i64 %1, %indvars.iv33
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %2
  %3 = load double, ptr %arrayidx, align 8, !tbaa !10
  %add5 = fadd double %sum.124, %3
  %arrayidx9 = getelementptr inbounds nuw double, ptr %b, i64 %2
  store double %add5, ptr %arrayidx9, align 8, !tbaa !10
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !31
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @invariant_load(i32 noundef %m, ptr noundef readonly captures(none) %v, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp22 = icmp sgt i32 %m, 0
  br i1 %cmp22, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %0 = load i64, ptr %v, align 8, !tbaa !32
  %and = and i64 %0, 7
  %cmp220.not = icmp eq i64 %and, 0
  %data = getelementptr inbounds nuw i8, ptr %v, i64 8
  %conv5 = zext nneg i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next, %for.cond.cleanup3 ]
  br i1 %cmp220.not, label %for.cond.cleanup3, label %for.body4.lr.ph

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %1 = trunc nuw nsw i64 %indvars.iv to i32
  %conv = uitofp nneg i32 %1 to double
  %invariant.gep = getelementptr double, ptr %b, i64 %indvars.iv
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond25.not = icmp eq i64 %indvars.iv.next, %conv5
  br i1 %exitcond25.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !34

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %i.021 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr inbounds nuw double, ptr %data, i64 %i.021
  %2 = load double, ptr %arrayidx, align 8, !tbaa !10
  %add = fadd double %2, %conv
  %mul = mul nuw nsw i64 %i.021, %conv5
  %gep = getelementptr double, ptr %invariant.gep, i64 %mul
  store double %add, ptr %gep, align 8, !tbaa !10
  %inc = add nuw nsw i64 %i.021, 1
  %exitcond.not = icmp eq i64 %inc, %and
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !35
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @free_reduction(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp40 = icmp sgt i64 %n, 0
  br i1 %cmp40, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp236 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.041 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc20, %for.cond.cleanup3 ]
  br i1 %cmp236, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.041, 40
  %0 = getelementptr inbounds nuw double, ptr %a, i64 %mul
  %invariant.gep38 = getelementptr inbounds nuw double, ptr %c, i64 %mul
  br label %for.body8.lr.ph

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.body8.lr.ph:                                  ; preds = %for.cond.cleanup7, %for.cond5.preheader.lr.ph
  %j.037 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc17, %for.cond.cleanup7 ]
  %invariant.gep = getelementptr inbounds nuw double, ptr %b, i64 %j.037
  %gep39 = getelementptr inbounds nuw double, ptr %invariant.gep38, i64 %j.037
  %gep33.promoted = load double, ptr %gep39, align 8, !tbaa !10
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc20 = add nuw nsw i64 %i.041, 1
  %exitcond43.not = icmp eq i64 %inc20, %n
  br i1 %exitcond43.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !36

for.cond.cleanup7:                                ; preds = %for.body8
  %inc17 = add nuw nsw i64 %j.037, 1
  %exitcond42.not = icmp eq i64 %inc17, %m
  br i1 %exitcond42.not, label %for.cond.cleanup3, label %for.body8.lr.ph, !llvm.loop !37

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %1 = phi double [ %gep33.promoted, %for.body8.lr.ph ], [ %4, %for.body8 ]
  %k.035 = phi i64 [ 0, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %arrayidx = getelementptr inbounds nuw double, ptr %0, i64 %k.035
  %2 = load double, ptr %arrayidx, align 8, !tbaa !10
  %.idx = mul nuw nsw i64 %k.035, 320
  %gep = getelementptr inbounds nuw i8, ptr %invariant.gep, i64 %.idx
  %3 = load double, ptr %gep, align 8, !tbaa !10
  %4 = tail call double @llvm.fmuladd.f64(double %2, double %3, double %1)
  store double %4, ptr %gep39, align 8, !tbaa !10
  %inc = add nuw nsw i64 %k.035, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !38
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @free_triangle(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp39 = icmp sgt i64 %m, 0
  br i1 %cmp39, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.body:                                         ; preds = %entry, %for.cond.cleanup3
  %i.040 = phi i64 [ %inc17, %for.cond.cleanup3 ], [ 0, %entry ]
  %div29 = lshr i64 %i.040, 1
  %cmp633 = icmp slt i64 %i.040, %n
  %.idx30 = mul nuw nsw i64 %i.040, 320
  %invariant.gep37 = getelementptr inbounds nuw i8, ptr %c, i64 %.idx30
  br label %for.cond5.preheader

for.cond5.preheader:                              ; preds = %for.body, %for.cond.cleanup7
  %j.036 = phi i64 [ %div29, %for.body ], [ %inc14, %for.cond.cleanup7 ]
  %invariant.gep = getelementptr inbounds nuw double, ptr %a, i64 %j.036
  br i1 %cmp633, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %gep38 = getelementptr inbounds nuw double, ptr %invariant.gep37, i64 %j.036
  %gep32.promoted = load double, ptr %gep38, align 8, !tbaa !10
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc17 = add nuw nsw i64 %i.040, 1
  %exitcond41.not = icmp eq i64 %inc17, %m
  br i1 %exitcond41.not, label %for.cond.cleanup, label %for.body, !llvm.loop !39

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %inc14 = add nuw nsw i64 %j.036, 1
  %cmp2.not.not = icmp samesign ult i64 %j.036, %i.040
  br i1 %cmp2.not.not, label %for.cond5.preheader, label %for.cond.cleanup3, !llvm.loop !40

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %add1235 = phi double [ %gep32.promoted, %for.body8.lr.ph ], [ %add12, %for.body8 ]
  %k.034 = phi i64 [ %i.040, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %.idx = mul nuw nsw i64 %k.034, 320
  %gep = getelementptr inbounds nuw i8, ptr %invariant.gep, i64 %.idx
  %0 = load double, ptr %gep, align 8, !tbaa !10
  %add12 = fadd double %0, %add1235
  store double %add12, ptr %gep38, align 8, !tbaa !10
  %inc = add nuw nsw i64 %k.034, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !41
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @free_strides(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b, ptr noundef writeonly captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp46 = icmp sgt i64 %n, 0
  br i1 %cmp46, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp243 = icmp sgt i64 %m, 0
  %invariant.gep49 = getelementptr float, ptr %a, i64 %m
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.047 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc24, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr inbounds nuw float, ptr %a, i64 %i.047
  br i1 %cmp243, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.047, 40
  %.idx42 = mul nuw nsw i64 %i.047, 480
  %0 = getelementptr inbounds nuw i8, ptr %b, i64 %.idx42
  %gep50 = getelementptr float, ptr %invariant.gep49, i64 %mul
  %1 = getelementptr float, ptr %c, i64 %mul
  %2 = getelementptr i8, ptr %1, i64 156
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc24 = add nuw nsw i64 %i.047, 1
  %exitcond48.not = icmp eq i64 %inc24, %n
  br i1 %exitcond48.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !42

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.0.neg45 = phi i64 [ 0, %for.body4.lr.ph ], [ %j.0.neg, %for.body4 ]
  %j.044 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr float, ptr %gep50, i64 %j.0.neg45
  %3 = load float, ptr %arrayidx, align 4, !tbaa !15
  %.idx = mul nuw nsw i64 %j.044, 160
  %gep = getelementptr inbounds nuw i8, ptr %invariant.gep, i64 %.idx
  %4 = load float, ptr %gep, align 4, !tbaa !15
  %add8 = fadd float %3, %4
  %mul9 = shl nuw nsw i64 %j.044, 1
  %add10 = add nuw nsw i64 %mul9, %i.047
  %conv = uitofp nneg i64 %add10 to float
  %add11 = fadd float %add8, %conv
  %arrayidx15.idx = mul nuw nsw i64 %j.044, 12
  %arrayidx15 = getelementptr inbounds nuw i8, ptr %0, i64 %arrayidx15.idx
  store float %add11, ptr %arrayidx15, align 4, !tbaa !15
  %sub17 = sub nsw i64 100, %mul9
  %arrayidx18 = getelementptr inbounds float, ptr %a, i64 %sub17
  %5 = load float, ptr %arrayidx18, align 4, !tbaa !15
  %arrayidx22 = getelementptr float, ptr %2, i64 %j.0.neg45
  store float %5, ptr %arrayidx22, align 4, !tbaa !15
  %inc = add nuw nsw i64 %j.044, 1
  %j.0.neg = xor i64 %j.044, -1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !43
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @free_branches(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef writeonly captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp31 = icmp sgt i64 %n, 0
  br i1 %cmp31, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp228 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.032 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc13, %for.cond.cleanup3 ]
  br i1 %cmp228, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.032, 40
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %a, i64 %i.032
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %b, i64 %i.032
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %if.end, %for.cond1.preheader
  %inc13 = add nuw nsw i64 %i.032, 1
  %exitcond33.not = icmp eq i64 %inc13, %n
  br i1 %exitcond33.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !44

for.body4:                                        ; preds = %for.body4.lr.ph, %if.end
  %j.029 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %if.end ]
  %add = add nuw nsw i64 %j.029, %mul
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %add
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !4
  %and = and i32 %0, 3
  switch i32 %and, label %cond.true [
    i32 0, label %if.end
    i32 1, label %cond.false
  ]

cond.true:                                        ; preds = %for.body4
  %1 = load i32, ptr %arrayidx6, align 4, !tbaa !4
  %div = udiv i32 %1, %and
  br label %cond.end

cond.false:                                       ; preds = %for.body4
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %b, i64 %j.029
  %2 = load i32, ptr %arrayidx7, align 4, !tbaa !4
  %3 = load i32, ptr %arrayidx8, align 4, !tbaa !4
  %rem = urem i32 %2, %3
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %div, %cond.true ], [ %rem, %cond.false ]
  %arrayidx11 = getelementptr inbounds nuw i32, ptr %c, i64 %add
  store i32 %cond, ptr %arrayidx11, align 4, !tbaa !4
  br label %if.end

if.end:                                           ; preds = %for.body4, %cond.end
  %inc = add nuw nsw i64 %j.029, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !45
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @free_conditions(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp30 = icmp sgt i64 %n, 0
  br i1 %cmp30, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp228 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.031 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc14, %for.cond.cleanup3 ]
  br i1 %cmp228, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = shl nuw nsw i64 %i.031, 1
  %arrayidx = getelementptr inbounds nuw i16, ptr %a, i64 %i.031
  %.idx = mul nuw nsw i64 %i.031, 80
  %0 = getelementptr inbounds nuw i8, ptr %b, i64 %.idx
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.inc, %for.cond1.preheader
  %inc14 = add nuw nsw i64 %i.031, 1
  %exitcond32.not = icmp eq i64 %inc14, %n
  br i1 %exitcond32.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !46

for.body4:                                        ; preds = %for.body4.lr.ph, %for.inc
  %j.029 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.inc ]
  %add = add nuw nsw i64 %j.029, %i.031
  %rem = urem i64 %add, 3
  %cmp5 = icmp eq i64 %rem, 0
  %cmp6 = icmp samesign ugt i64 %j.029, %mul
  %or.cond = select i1 %cmp5, i1 true, i1 %cmp6
  br i1 %or.cond, label %if.then, label %for.inc

if.then:                                          ; preds = %for.body4
  %1 = load i16, ptr %arrayidx, align 2, !tbaa !47
  %arrayidx7 = getelementptr inbounds nuw i16, ptr %a, i64 %j.029
  %2 = load i16, ptr %arrayidx7, align 2, !tbaa !47
  %xor27 = xor i16 %2, %1
  %arrayidx12 = getelementptr inbounds nuw i16, ptr %0, i64 %j.029
  store i16 %xor27, ptr %arrayidx12, align 2, !tbaa !47
  br label %for.inc

for.inc:                                          ; preds = %for.body4, %if.then
  %inc = add nuw nsw i64 %j.029, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !49
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @free_lookup(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noalias noundef readonly captures(none) %table, ptr noalias noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp20 = icmp sgt i64 %n, 0
  br i1 %cmp20, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp218 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.021 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  br i1 %cmp218, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.021, 40
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc10 = add nuw nsw i64 %i.021, 1
  %exitcond22.not = icmp eq i64 %inc10, %n
  br i1 %exitcond22.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !50

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.019 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %add = add nuw nsw i64 %j.019, %mul
  %arrayidx = getelementptr inbounds nuw i8, ptr %a, i64 %add
  %0 = load i8, ptr %arrayidx, align 1, !tbaa !51
  %idxprom = zext i8 %0 to i64
  %arrayidx5 = getelementptr inbounds nuw float, ptr %table, i64 %idxprom
  %1 = load float, ptr %arrayidx5, align 4, !tbaa !15
  %arrayidx8 = getelementptr inbounds nuw float, ptr %b, i64 %add
  store float %1, ptr %arrayidx8, align 4, !tbaa !15
  %inc = add nuw nsw i64 %j.019, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !52
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nofree norecurse nounwind memory(argmem: readwrite, errnomem: write) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(errnomem: write) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #4 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.mustprogress"}
!10 = !{!11, !11, i64 0}
!11 = !{!"double", !6, i64 0}
!12 = distinct !{!12, !9}
!13 = distinct !{!13, !9}
!14 = distinct !{!14, !9}
!15 = !{!16, !16, i64 0}
!16 = !{!"float", !6, i64 0}
!17 = distinct !{!17, !9}
!18 = distinct !{!18, !9}
!19 = distinct !{!19, !9}
!20 = distinct !{!20, !9}
!21 = distinct !{!21, !9}
!22 = distinct !{!22, !9}
!23 = distinct !{!23, !9}
!24 = distinct !{!24, !9}
!25 = distinct !{!25, !9}
!26 = distinct !{!26, !9}
!27 = distinct !{!27, !9}
!28 = distinct !{!28, !9}
!29 = distinct !{!29, !9}
!30 = distinct !{!30, !9}
!31 = distinct !{!31, !9}
!32 = !{!33, !33, i64 0}
!33 = !{!"long", !6, i64 0}
!34 = distinct !{!34, !9}
!35 = distinct !{!35, !9}
!36 = distinct !{!36, !9}
!37 = distinct !{!37, !9}
!38 = distinct !{!38, !9}
!39 = distinct !{!39, !9}
!40 = distinct !{!40, !9}
!41 = distinct !{!41, !9}
!42 = distinct !{!42, !9}
!43 = distinct !{!43, !9}
!44 = distinct !{!44, !9}
!45 = distinct !{!45, !9}
!46 = distinct !{!46, !9}
!47 = !{!48, !48, i64 0}
!48 = !{!"short", !6, i64 0}
!49 = distinct !{!49, !9}
!50 = distinct !{!50, !9}
!51 = !{!6, !6, i64 0}
!52 = distinct !{!52, !9}
