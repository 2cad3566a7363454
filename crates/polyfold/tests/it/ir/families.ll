; ModuleID = 'families.c'
source_filename = "families.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @contraction(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp41 = icmp sgt i64 %n, 0
  br i1 %cmp41, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp237 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.042 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc20, %for.cond.cleanup3 ]
  br i1 %cmp237, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.042, %m
  %0 = getelementptr double, ptr %a, i64 %mul
  %invariant.gep39 = getelementptr double, ptr %c, i64 %mul
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.038 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc17, %for.cond.cleanup7 ]
  %mul9 = mul nuw nsw i64 %j.038, %m
  %1 = getelementptr double, ptr %b, i64 %mul9
  %gep40 = getelementptr double, ptr %invariant.gep39, i64 %j.038
  %gep.promoted = load double, ptr %gep40, align 8, !tbaa !8
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc20 = add nuw nsw i64 %i.042, 1
  %exitcond44.not = icmp eq i64 %inc20, %n
  br i1 %exitcond44.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !10

for.cond.cleanup7:                                ; preds = %for.body8
  %inc17 = add nuw nsw i64 %j.038, 1
  %exitcond43.not = icmp eq i64 %inc17, %m
  br i1 %exitcond43.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !12

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %2 = phi double [ %gep.promoted, %for.cond5.preheader ], [ %5, %for.body8 ]
  %k.036 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.body8 ]
  %arrayidx = getelementptr double, ptr %0, i64 %k.036
  %3 = load double, ptr %arrayidx, align 8, !tbaa !8
  %arrayidx11 = getelementptr double, ptr %1, i64 %k.036
  %4 = load double, ptr %arrayidx11, align 8, !tbaa !8
  %5 = tail call double @llvm.fmuladd.f64(double %3, double %4, double %2)
  store double %5, ptr %gep40, align 8, !tbaa !8
  %inc = add nuw nsw i64 %k.036, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !13
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @elimination(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp60 = icmp sgt i64 %m, 0
  br i1 %cmp60, label %for.body, label %for.cond.cleanup

for.cond.loopexit:                                ; preds = %for.cond.cleanup12, %for.body
  %exitcond63.not = icmp eq i64 %add, %m
  br i1 %exitcond63.not, label %for.cond.cleanup, label %for.body, !llvm.loop !14

for.cond.cleanup:                                 ; preds = %for.cond.loopexit, %entry
  ret void

for.body:                                         ; preds = %entry, %for.cond.loopexit
  %k.061 = phi i64 [ %add, %for.cond.loopexit ], [ 0, %entry ]
  %add = add nuw nsw i64 %k.061, 1
  %cmp258 = icmp slt i64 %add, %m
  br i1 %cmp258, label %for.body4.lr.ph, label %for.cond.loopexit

for.body4.lr.ph:                                  ; preds = %for.body
  %mul = mul nuw nsw i64 %k.061, %m
  %0 = getelementptr double, ptr %a, i64 %mul
  %arrayidx = getelementptr double, ptr %0, i64 %k.061
  br label %for.body4

for.body4:                                        ; preds = %for.body4.lr.ph, %for.cond.cleanup12
  %i.059 = phi i64 [ %add, %for.body4.lr.ph ], [ %inc25, %for.cond.cleanup12 ]
  %1 = load double, ptr %arrayidx, align 8, !tbaa !8
  %mul6 = mul nuw nsw i64 %i.059, %m
  %2 = getelementptr double, ptr %a, i64 %mul6
  %arrayidx8 = getelementptr double, ptr %2, i64 %k.061
  %3 = load double, ptr %arrayidx8, align 8, !tbaa !8
  %div = fdiv double %3, %1
  store double %div, ptr %arrayidx8, align 8, !tbaa !8
  br label %for.body13

for.cond.cleanup12:                               ; preds = %for.body13
  %inc25 = add nuw nsw i64 %i.059, 1
  %exitcond62.not = icmp eq i64 %inc25, %m
  br i1 %exitcond62.not, label %for.cond.loopexit, label %for.body4, !llvm.loop !15

for.body13:                                       ; preds = %for.body4, %for.body13
  %j.057 = phi i64 [ %add, %for.body4 ], [ %inc, %for.body13 ]
  %4 = load double, ptr %arrayidx8, align 8, !tbaa !8
  %arrayidx19 = getelementptr double, ptr %0, i64 %j.057
  %5 = load double, ptr %arrayidx19, align 8, !tbaa !8
  %arrayidx23 = getelementptr double, ptr %2, i64 %j.057
  %6 = load double, ptr %arrayidx23, align 8, !tbaa !8
  %neg = fneg double %4
  %7 = tail call double @llvm.fmuladd.f64(double %neg, double %5, double %6)
  store double %7, ptr %arrayidx23, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.057, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup12, label %for.body13, !llvm.loop !16
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @copied_stencil(i64 noundef %n, i64 noundef %m, ptr noalias noundef captures(none) %a, ptr noalias noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp39 = icmp sgt i64 %n, 0
  br i1 %cmp39, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp235 = icmp sgt i64 %m, 2
  %scevgep = getelementptr i8, ptr %a, i64 8
  %scevgep41 = getelementptr i8, ptr %b, i64 8
  %0 = shl i64 %m, 3
  %1 = add i64 %0, -16
  %2 = add nsw i64 %m, -2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup13
  %t.040 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc21, %for.cond.cleanup13 ]
  br i1 %cmp235, label %for.body4, label %for.cond.cleanup13

for.cond.cleanup:                                 ; preds = %for.cond.cleanup13, %entry
  ret void

for.body14.preheader:                             ; preds = %for.body4
  tail call void @llvm.memcpy.p0.p0.i64(ptr align 8 %scevgep, ptr align 8 %scevgep41, i64 %1, i1 false), !tbaa !8
  br label %for.cond.cleanup13

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.036 = phi i64 [ %add, %for.body4 ], [ 1, %for.cond1.preheader ]
  %3 = getelementptr double, ptr %a, i64 %i.036
  %arrayidx = getelementptr i8, ptr %3, i64 -8
  %4 = load double, ptr %arrayidx, align 8, !tbaa !8
  %add = add nuw nsw i64 %i.036, 1
  %arrayidx6 = getelementptr inbounds nuw double, ptr %a, i64 %add
  %5 = load double, ptr %arrayidx6, align 8, !tbaa !8
  %add7 = fadd double %4, %5
  %div = fmul double %add7, 5.000000e-01
  %arrayidx8 = getelementptr inbounds nuw double, ptr %b, i64 %i.036
  store double %div, ptr %arrayidx8, align 8, !tbaa !8
  %exitcond.not = icmp eq i64 %i.036, %2
  br i1 %exitcond.not, label %for.body14.preheader, label %for.body4, !llvm.loop !17

for.cond.cleanup13:                               ; preds = %for.cond1.preheader, %for.body14.preheader
  %inc21 = add nuw nsw i64 %t.040, 1
  %exitcond42.not = icmp eq i64 %inc21, %n
  br i1 %exitcond42.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @sweep(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp31 = icmp sgt i64 %m, 1
  br i1 %cmp31, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp229 = icmp sgt i64 %n, 1
  %0 = shl i64 %n, 3
  %1 = shl i64 %n, 3
  %2 = getelementptr i8, ptr %a, i64 %0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvar = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvar.next, %for.cond.cleanup3 ]
  %i.032 = phi i64 [ 1, %for.cond1.preheader.lr.ph ], [ %inc14, %for.cond.cleanup3 ]
  br i1 %cmp229, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %3 = mul i64 %1, %indvar
  %scevgep = getelementptr i8, ptr %2, i64 %3
  %sub = add nsw i64 %i.032, -1
  %mul = mul nsw i64 %sub, %n
  %4 = getelementptr double, ptr %a, i64 %mul
  %mul5 = mul nuw nsw i64 %i.032, %n
  %5 = getelementptr double, ptr %a, i64 %mul5
  %load_initial = load double, ptr %scevgep, align 8
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc14 = add nuw nsw i64 %i.032, 1
  %exitcond33.not = icmp eq i64 %inc14, %m
  %indvar.next = add i64 %indvar, 1
  br i1 %exitcond33.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !19

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %store_forwarded = phi double [ %load_initial, %for.body4.lr.ph ], [ %div, %for.body4 ]
  %j.030 = phi i64 [ 1, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr double, ptr %4, i64 %j.030
  %6 = load double, ptr %arrayidx, align 8, !tbaa !8
  %7 = getelementptr double, ptr %5, i64 %j.030
  %add9 = fadd double %6, %store_forwarded
  %div = fmul double %add9, 5.000000e-01
  store double %div, ptr %7, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.030, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !20
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @closure(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %d) local_unnamed_addr #0 {
entry:
  %cmp63 = icmp sgt i64 %n, 0
  br i1 %cmp63, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup

for.cond5.preheader.lr.ph:                        ; preds = %entry, %for.cond.cleanup3
  %k.064 = phi i64 [ %inc29, %for.cond.cleanup3 ], [ 0, %entry ]
  %mul9 = mul nuw nsw i64 %k.064, %n
  %0 = getelementptr i32, ptr %d, i64 %mul9
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %i.062 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc26, %for.cond.cleanup7 ]
  %mul = mul nuw nsw i64 %i.062, %n
  %1 = getelementptr i32, ptr %d, i64 %mul
  %arrayidx = getelementptr i32, ptr %1, i64 %k.064
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc29 = add nuw nsw i64 %k.064, 1
  %exitcond66.not = icmp eq i64 %inc29, %n
  br i1 %exitcond66.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph, !llvm.loop !21

for.cond.cleanup7:                                ; preds = %for.inc
  %inc26 = add nuw nsw i64 %i.062, 1
  %exitcond65.not = icmp eq i64 %inc26, %n
  br i1 %exitcond65.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !22

for.body8:                                        ; preds = %for.cond5.preheader, %for.inc
  %j.060 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.inc ]
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !4
  %arrayidx11 = getelementptr i32, ptr %0, i64 %j.060
  %3 = load i32, ptr %arrayidx11, align 4, !tbaa !4
  %sub = sub nsw i32 %2, %3
  %arrayidx14 = getelementptr i32, ptr %1, i64 %j.060
  %4 = load i32, ptr %arrayidx14, align 4, !tbaa !4
  %cmp15 = icmp slt i32 %sub, %4
  br i1 %cmp15, label %if.then, label %for.inc

if.then:                                          ; preds = %for.body8
  %and = and i32 %3, %2
  store i32 %and, ptr %arrayidx14, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body8, %if.then
  %inc = add nuw nsw i64 %j.060, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !23
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @intervals(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %t) local_unnamed_addr #0 {
entry:
  %cmp53 = icmp sgt i64 %m, 1
  br i1 %cmp53, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %indvars.iv55.in = phi i64 [ %indvars.iv55, %for.cond.cleanup3 ], [ %m, %entry ]
  %length.054 = phi i64 [ %inc24, %for.cond.cleanup3 ], [ 1, %entry ]
  %indvars.iv55 = add i64 %indvars.iv55.in, -1
  %invariant.gep50 = getelementptr double, ptr %t, i64 %length.054
  %cmp251 = icmp sgt i64 %m, %length.054
  br i1 %cmp251, label %for.cond5.preheader, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.cond.cleanup7 ], [ %length.054, %for.cond1.preheader ]
  %i.052 = phi i64 [ %inc21, %for.cond.cleanup7 ], [ 0, %for.cond1.preheader ]
  %mul = mul nuw nsw i64 %i.052, %m
  %0 = getelementptr double, ptr %t, i64 %mul
  %gep = getelementptr double, ptr %invariant.gep50, i64 %i.052
  %1 = getelementptr double, ptr %0, i64 %i.052
  %arrayidx18 = getelementptr double, ptr %1, i64 %length.054
  %arrayidx18.promoted = load double, ptr %arrayidx18, align 8, !tbaa !8
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc24 = add nuw nsw i64 %length.054, 1
  %exitcond58.not = icmp eq i64 %inc24, %m
  br i1 %exitcond58.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !24

for.cond.cleanup7:                                ; preds = %for.body8
  %inc21 = add nuw nsw i64 %i.052, 1
  %indvars.iv.next = add nuw i64 %indvars.iv, 1
  %exitcond57.not = icmp eq i64 %inc21, %indvars.iv55
  br i1 %exitcond57.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !25

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %cut.049 = phi i64 [ %i.052, %for.cond5.preheader ], [ %add10, %for.body8 ]
  %2 = phi double [ %arrayidx18.promoted, %for.cond5.preheader ], [ %add19, %for.body8 ]
  %arrayidx = getelementptr double, ptr %0, i64 %cut.049
  %3 = load double, ptr %arrayidx, align 8, !tbaa !8
  %add10 = add nuw nsw i64 %cut.049, 1
  %mul11 = mul nuw nsw i64 %add10, %m
  %gep48 = getelementptr double, ptr %gep, i64 %mul11
  %4 = load double, ptr %gep48, align 8, !tbaa !8
  %div = fdiv double %3, %4
  %add19 = fadd double %2, %div
  store double %add19, ptr %arrayidx18, align 8, !tbaa !8
  %exitcond.not = icmp eq i64 %add10, %indvars.iv
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !26
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @transposition(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp21 = icmp sgt i64 %n, 0
  br i1 %cmp21, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp219 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.022 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc9, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr float, ptr %b, i64 %i.022
  br i1 %cmp219, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.022, %m
  %0 = getelementptr float, ptr %a, i64 %mul
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc9 = add nuw nsw i64 %i.022, 1
  %exitcond23.not = icmp eq i64 %inc9, %n
  br i1 %exitcond23.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !27

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.020 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr float, ptr %0, i64 %j.020
  %1 = load float, ptr %arrayidx, align 4, !tbaa !28
  %mul5 = mul nuw nsw i64 %j.020, %n
  %gep = getelementptr float, ptr %invariant.gep, i64 %mul5
  store float %1, ptr %gep, align 4, !tbaa !28
  %inc = add nuw nsw i64 %j.020, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !30
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @two_passes(i64 noundef %n, i64 noundef %m, ptr noalias noundef captures(none) %a, ptr noalias noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp57 = icmp sgt i64 %n, 0
  br i1 %cmp57, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup15

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp255 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.058 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  br i1 %cmp255, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.058, %m
  br label %for.body4

for.cond18.preheader.lr.ph:                       ; preds = %for.cond.cleanup3
  %cmp1959 = icmp sgt i64 %m, 0
  br label %for.cond18.preheader

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc10 = add nuw nsw i64 %i.058, 1
  %exitcond63.not = icmp eq i64 %inc10, %n
  br i1 %exitcond63.not, label %for.cond18.preheader.lr.ph, label %for.cond1.preheader, !llvm.loop !31

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.056 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %add = add nuw nsw i64 %j.056, %mul
  %arrayidx = getelementptr inbounds nuw double, ptr %a, i64 %add
  %0 = load double, ptr %arrayidx, align 8, !tbaa !8
  %arrayidx7 = getelementptr inbounds nuw double, ptr %b, i64 %add
  %1 = load double, ptr %arrayidx7, align 8, !tbaa !8
  %add8 = fadd double %0, %1
  store double %add8, ptr %arrayidx7, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.056, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !32

for.cond18.preheader:                             ; preds = %for.cond18.preheader.lr.ph, %for.cond.cleanup20
  %i12.062 = phi i64 [ 0, %for.cond18.preheader.lr.ph ], [ %inc33, %for.cond.cleanup20 ]
  br i1 %cmp1959, label %for.body21.lr.ph, label %for.cond.cleanup20

for.body21.lr.ph:                                 ; preds = %for.cond18.preheader
  %mul22 = mul nuw nsw i64 %i12.062, %m
  br label %for.body21

for.cond.cleanup15:                               ; preds = %for.cond.cleanup20, %entry
  ret void

for.cond.cleanup20:                               ; preds = %for.body21, %for.cond18.preheader
  %inc33 = add nuw nsw i64 %i12.062, 1
  %exitcond65.not = icmp eq i64 %inc33, %n
  br i1 %exitcond65.not, label %for.cond.cleanup15, label %for.cond18.preheader, !llvm.loop !33

for.body21:                                       ; preds = %for.body21.lr.ph, %for.body21
  %j17.060 = phi i64 [ 0, %for.body21.lr.ph ], [ %inc30, %for.body21 ]
  %add23 = add nuw nsw i64 %j17.060, %mul22
  %arrayidx24 = getelementptr inbounds nuw double, ptr %b, i64 %add23
  %2 = load double, ptr %arrayidx24, align 8, !tbaa !8
  %arrayidx27 = getelementptr inbounds nuw double, ptr %a, i64 %add23
  %3 = load double, ptr %arrayidx27, align 8, !tbaa !8
  %mul28 = fmul double %2, %3
  store double %mul28, ptr %arrayidx27, align 8, !tbaa !8
  %inc30 = add nuw nsw i64 %j17.060, 1
  %exitcond64.not = icmp eq i64 %inc30, %m
  br i1 %exitcond64.not, label %for.cond.cleanup20, label %for.body21, !llvm.loop !34
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @column_shares(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp39 = icmp sgt i64 %m, 0
  br i1 %cmp39, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp232 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup9
  %j.040 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc18, %for.cond.cleanup9 ]
  %invariant.gep = getelementptr double, ptr %a, i64 %j.040
  br i1 %cmp232, label %for.body4, label %for.cond.cleanup9

for.cond.cleanup:                                 ; preds = %for.cond.cleanup9, %entry
  ret void

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.034 = phi i64 [ %inc, %for.body4 ], [ 0, %for.cond1.preheader ]
  %sum.033 = phi double [ %add5, %for.body4 ], [ 0.000000e+00, %for.cond1.preheader ]
  %mul = mul nuw nsw i64 %i.034, %m
  %gep = getelementptr double, ptr %invariant.gep, i64 %mul
  %0 = load double, ptr %gep, align 8, !tbaa !8
  %add5 = fadd double %sum.033, %0
  %inc = add nuw nsw i64 %i.034, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.body10, label %for.body4, !llvm.loop !35

for.cond.cleanup9:                                ; preds = %for.body10, %for.cond1.preheader
  %inc18 = add nuw nsw i64 %j.040, 1
  %exitcond42.not = icmp eq i64 %inc18, %m
  br i1 %exitcond42.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !36

for.body10:                                       ; preds = %for.body4, %for.body10
  %i6.038 = phi i64 [ %inc15, %for.body10 ], [ 0, %for.body4 ]
  %mul11 = mul nuw nsw i64 %i6.038, %m
  %gep36 = getelementptr double, ptr %invariant.gep, i64 %mul11
  %1 = load double, ptr %gep36, align 8, !tbaa !8
  %div = fdiv double %1, %add5
  store double %div, ptr %gep36, align 8, !tbaa !8
  %inc15 = add nuw nsw i64 %i6.038, 1
  %exitcond41.not = icmp eq i64 %inc15, %n
  br i1 %exitcond41.not, label %for.cond.cleanup9, label %for.body10, !llvm.loop !37
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @streaming(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp22 = icmp sgt i64 %n, 0
  br i1 %cmp22, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp220 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.023 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  br i1 %cmp220, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.023, %m
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc10 = add nuw nsw i64 %i.023, 1
  %exitcond24.not = icmp eq i64 %inc10, %n
  br i1 %exitcond24.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !38

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.021 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %add = add nuw nsw i64 %j.021, %mul
  %arrayidx = getelementptr inbounds nuw float, ptr %a, i64 %add
  %0 = load float, ptr %arrayidx, align 4, !tbaa !28
  %mul5 = fmul float %0, 2.000000e+00
  %arrayidx8 = getelementptr inbounds nuw float, ptr %b, i64 %add
  store float %mul5, ptr %arrayidx8, align 4, !tbaa !28
  %inc = add nuw nsw i64 %j.021, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !39
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @tiny_products(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noalias noundef captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp31 = icmp sgt i64 %m, 0
  br i1 %cmp31, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %i.032 = phi i64 [ %inc18, %for.cond.cleanup3 ], [ 0, %entry ]
  %arrayidx10 = getelementptr inbounds nuw [4 x float], ptr %b, i64 %i.032
  %arrayidx12 = getelementptr inbounds nuw [4 x float], ptr %c, i64 %i.032
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %j.030 = phi i64 [ 0, %for.cond1.preheader ], [ %inc15, %for.cond.cleanup7 ]
  %arrayidx = getelementptr inbounds nuw [4 x float], ptr %a, i64 %j.030
  %arrayidx13 = getelementptr inbounds nuw float, ptr %arrayidx12, i64 %j.030
  %arrayidx13.promoted = load float, ptr %arrayidx13, align 4, !tbaa !28
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc18 = add nuw nsw i64 %i.032, 1
  %exitcond34.not = icmp eq i64 %inc18, %m
  br i1 %exitcond34.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !40

for.cond.cleanup7:                                ; preds = %for.body8
  store float %3, ptr %arrayidx13, align 4, !tbaa !28
  %inc15 = add nuw nsw i64 %j.030, 1
  %exitcond33.not = icmp eq i64 %inc15, 4
  br i1 %exitcond33.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !41

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %k.029 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.body8 ]
  %0 = phi float [ %arrayidx13.promoted, %for.cond5.preheader ], [ %3, %for.body8 ]
  %arrayidx9 = getelementptr inbounds nuw float, ptr %arrayidx, i64 %k.029
  %1 = load float, ptr %arrayidx9, align 4, !tbaa !28
  %arrayidx11 = getelementptr inbounds nuw float, ptr %arrayidx10, i64 %k.029
  %2 = load float, ptr %arrayidx11, align 4, !tbaa !28
  %3 = tail call float @llvm.fmuladd.f32(float %1, float %2, float %0)
  %inc = add nuw nsw i64 %k.029, 1
  %exitcond.not = icmp eq i64 %inc, 4
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !42
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @normal_product(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %x, ptr noundef captures(none) %t, ptr noundef captures(none) %y) local_unnamed_addr #0 {
entry:
  %cmp45 = icmp sgt i64 %m, 0
  br i1 %cmp45, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp241 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup11
  %i.046 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc23, %for.cond.cleanup11 ]
  br i1 %cmp241, label %for.body4.lr.ph, label %for.cond.cleanup11

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.046, %n
  %0 = getelementptr double, ptr %a, i64 %mul
  %arrayidx7 = getelementptr inbounds nuw double, ptr %t, i64 %i.046
  %arrayidx7.promoted = load double, ptr %arrayidx7, align 8, !tbaa !8
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup11, %entry
  ret void

for.body12.lr.ph:                                 ; preds = %for.body4
  %mul13 = mul nuw nsw i64 %i.046, %n
  %1 = getelementptr double, ptr %a, i64 %mul13
  %arrayidx16 = getelementptr inbounds nuw double, ptr %t, i64 %i.046
  br label %for.body12

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %2 = phi double [ %arrayidx7.promoted, %for.body4.lr.ph ], [ %5, %for.body4 ]
  %j.042 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr double, ptr %0, i64 %j.042
  %3 = load double, ptr %arrayidx, align 8, !tbaa !8
  %arrayidx5 = getelementptr inbounds nuw double, ptr %x, i64 %j.042
  %4 = load double, ptr %arrayidx5, align 8, !tbaa !8
  %5 = tail call double @llvm.fmuladd.f64(double %3, double %4, double %2)
  store double %5, ptr %arrayidx7, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.042, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.body12.lr.ph, label %for.body4, !llvm.loop !43

for.cond.cleanup11:                               ; preds = %for.body12, %for.cond1.preheader
  %inc23 = add nuw nsw i64 %i.046, 1
  %exitcond48.not = icmp eq i64 %inc23, %m
  br i1 %exitcond48.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !44

for.body12:                                       ; preds = %for.body12.lr.ph, %for.body12
  %j8.044 = phi i64 [ 0, %for.body12.lr.ph ], [ %inc20, %for.body12 ]
  %arrayidx15 = getelementptr double, ptr %1, i64 %j8.044
  %6 = load double, ptr %arrayidx15, align 8, !tbaa !8
  %7 = load double, ptr %arrayidx16, align 8, !tbaa !8
  %arrayidx18 = getelementptr inbounds nuw double, ptr %y, i64 %j8.044
  %8 = load double, ptr %arrayidx18, align 8, !tbaa !8
  %9 = tail call double @llvm.fmuladd.f64(double %6, double %7, double %8)
  store double %9, ptr %arrayidx18, align 8, !tbaa !8
  %inc20 = add nuw nsw i64 %j8.044, 1
  %exitcond47.not = icmp eq i64 %inc20, %n
  br i1 %exitcond47.not, label %for.cond.cleanup11, label %for.body12, !llvm.loop !45
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @column_sums(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %s) local_unnamed_addr #0 {
entry:
  %cmp19 = icmp sgt i64 %n, 0
  br i1 %cmp19, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp216 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.020 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc8, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr float, ptr %a, i64 %j.020
  br i1 %cmp216, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx5 = getelementptr inbounds nuw float, ptr %s, i64 %j.020
  %arrayidx5.promoted = load float, ptr %arrayidx5, align 4, !tbaa !28
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc8 = add nuw nsw i64 %j.020, 1
  %exitcond21.not = icmp eq i64 %inc8, %n
  br i1 %exitcond21.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !46

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %add618 = phi float [ %arrayidx5.promoted, %for.body4.lr.ph ], [ %add6, %for.body4 ]
  %i.017 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %mul = mul nuw nsw i64 %i.017, %n
  %gep = getelementptr float, ptr %invariant.gep, i64 %mul
  %0 = load float, ptr %gep, align 4, !tbaa !28
  %add6 = fadd float %0, %add618
  store float %add6, ptr %arrayidx5, align 4, !tbaa !28
  %inc = add nuw nsw i64 %i.017, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !47
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @substitution(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %l, ptr noundef captures(none) %x) local_unnamed_addr #0 {
entry:
  %cmp33 = icmp sgt i64 %m, 0
  br i1 %cmp33, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %i.030 = add nuw i64 %m, 1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.034 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc13, %for.cond.cleanup3 ]
  %cmp231.not = icmp eq i64 %i.034, 0
  br i1 %cmp231.not, label %for.cond1.preheader.for.cond.cleanup3_crit_edge, label %for.body4.lr.ph

for.cond1.preheader.for.cond.cleanup3_crit_edge:  ; preds = %for.cond1.preheader
  %.pre = load double, ptr %x, align 8, !tbaa !8
  br label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.034, %m
  %0 = getelementptr double, ptr %l, i64 %mul
  %arrayidx7 = getelementptr inbounds nuw double, ptr %x, i64 %i.034
  %arrayidx7.promoted = load double, ptr %arrayidx7, align 8, !tbaa !8
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader.for.cond.cleanup3_crit_edge
  %1 = phi double [ %.pre, %for.cond1.preheader.for.cond.cleanup3_crit_edge ], [ %6, %for.body4 ]
  %add9 = mul i64 %i.034, %i.030
  %arrayidx10 = getelementptr inbounds double, ptr %l, i64 %add9
  %2 = load double, ptr %arrayidx10, align 8, !tbaa !8
  %arrayidx11 = getelementptr inbounds nuw double, ptr %x, i64 %i.034
  %div = fdiv double %1, %2
  store double %div, ptr %arrayidx11, align 8, !tbaa !8
  %inc13 = add nuw nsw i64 %i.034, 1
  %exitcond35.not = icmp eq i64 %inc13, %m
  br i1 %exitcond35.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !48

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %3 = phi double [ %arrayidx7.promoted, %for.body4.lr.ph ], [ %6, %for.body4 ]
  %j.032 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr double, ptr %0, i64 %j.032
  %4 = load double, ptr %arrayidx, align 8, !tbaa !8
  %arrayidx5 = getelementptr inbounds nuw double, ptr %x, i64 %j.032
  %5 = load double, ptr %arrayidx5, align 8, !tbaa !8
  %neg = fneg double %4
  %6 = tail call double @llvm.fmuladd.f64(double %neg, double %5, double %3)
  store double %6, ptr %arrayidx7, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.032, 1
  %exitcond.not = icmp eq i64 %inc, %i.034
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !49
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @integer_sums(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %s) local_unnamed_addr #0 {
entry:
  %cmp34 = icmp sgt i64 %n, 0
  br i1 %cmp34, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp629 = icmp sgt i64 %m, 0
  br label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:                        ; preds = %for.cond.cleanup3, %for.cond1.preheader.lr.ph
  %p.035 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc17, %for.cond.cleanup3 ]
  %mul = mul nsw i64 %p.035, %m
  %arrayidx11 = getelementptr inbounds nuw i64, ptr %s, i64 %p.035
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.033 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc14, %for.cond.cleanup7 ]
  %invariant.gep = getelementptr i32, ptr %a, i64 %j.033
  br i1 %cmp629, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %arrayidx11.promoted = load i64, ptr %arrayidx11, align 8, !tbaa !50
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc17 = add nuw nsw i64 %p.035, 1
  %exitcond37.not = icmp eq i64 %inc17, %n
  br i1 %exitcond37.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph, !llvm.loop !52

for.cond5.for.cond.cleanup7_crit_edge:            ; preds = %for.body8
  store i64 %add12, ptr %arrayidx11, align 8, !tbaa !50
  br label %for.cond.cleanup7

for.cond.cleanup7:                                ; preds = %for.cond5.for.cond.cleanup7_crit_edge, %for.cond5.preheader
  %inc14 = add nuw nsw i64 %j.033, 1
  %exitcond36.not = icmp eq i64 %inc14, %n
  br i1 %exitcond36.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !53

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %add1231 = phi i64 [ %arrayidx11.promoted, %for.body8.lr.ph ], [ %add12, %for.body8 ]
  %i.030 = phi i64 [ 0, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %add = add nuw nsw i64 %i.030, %mul
  %mul9 = mul nuw nsw i64 %add, %n
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul9
  %0 = load i32, ptr %gep, align 4, !tbaa !4
  %conv = sext i32 %0 to i64
  %add12 = add nsw i64 %add1231, %conv
  %inc = add nuw nsw i64 %i.030, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond5.for.cond.cleanup7_crit_edge, label %for.body8, !llvm.loop !54
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @rounded_sums(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %s) local_unnamed_addr #0 {
entry:
  %cmp35 = icmp sgt i64 %n, 0
  br i1 %cmp35, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp630 = icmp sgt i64 %m, 0
  br label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:                        ; preds = %for.cond.cleanup3, %for.cond1.preheader.lr.ph
  %p.036 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc18, %for.cond.cleanup3 ]
  %mul = mul nsw i64 %p.036, %m
  %arrayidx11 = getelementptr inbounds nuw i64, ptr %s, i64 %p.036
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.034 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc15, %for.cond.cleanup7 ]
  %invariant.gep = getelementptr float, ptr %a, i64 %j.034
  br i1 %cmp630, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %arrayidx11.promoted = load i64, ptr %arrayidx11, align 8, !tbaa !50
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc18 = add nuw nsw i64 %p.036, 1
  %exitcond38.not = icmp eq i64 %inc18, %n
  br i1 %exitcond38.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph, !llvm.loop !55

for.cond5.for.cond.cleanup7_crit_edge:            ; preds = %for.body8
  store i64 %conv13, ptr %arrayidx11, align 8, !tbaa !50
  br label %for.cond.cleanup7

for.cond.cleanup7:                                ; preds = %for.cond5.for.cond.cleanup7_crit_edge, %for.cond5.preheader
  %inc15 = add nuw nsw i64 %j.034, 1
  %exitcond37.not = icmp eq i64 %inc15, %n
  br i1 %exitcond37.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !56

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %conv1332 = phi i64 [ %arrayidx11.promoted, %for.body8.lr.ph ], [ %conv13, %for.body8 ]
  %i.031 = phi i64 [ 0, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %add = add nuw nsw i64 %i.031, %mul
  %mul9 = mul nuw nsw i64 %add, %n
  %gep = getelementptr float, ptr %invariant.gep, i64 %mul9
  %0 = load float, ptr %gep, align 4, !tbaa !28
  %conv = sitofp i64 %conv1332 to float
  %add12 = fadd float %0, %conv
  %conv13 = fptosi float %add12 to i64
  %inc = add nuw nsw i64 %i.031, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond5.for.cond.cleanup7_crit_edge, label %for.body8, !llvm.loop !57
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @narrow_transposition(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp22 = icmp sgt i64 %m, 0
  br i1 %cmp22, label %for.body4.lr.ph, label %for.cond.cleanup

for.body4.lr.ph:                                  ; preds = %entry, %for.cond.cleanup3
  %i.023 = phi i64 [ %inc9, %for.cond.cleanup3 ], [ 0, %entry ]
  %invariant.gep = getelementptr i16, ptr %b, i64 %i.023
  %mul = mul nuw nsw i64 %i.023, %m
  %0 = getelementptr i16, ptr %a, i64 %mul
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %inc9 = add nuw nsw i64 %i.023, 1
  %exitcond24.not = icmp eq i64 %inc9, %m
  br i1 %exitcond24.not, label %for.cond.cleanup, label %for.body4.lr.ph, !llvm.loop !58

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.021 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr i16, ptr %0, i64 %j.021
  %1 = load i16, ptr %arrayidx, align 2, !tbaa !59
  %mul5 = mul nuw nsw i64 %j.021, %m
  %gep = getelementptr i16, ptr %invariant.gep, i64 %mul5
  store i16 %1, ptr %gep, align 2, !tbaa !59
  %inc = add nuw nsw i64 %j.021, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !61
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @narrow_filter(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %x, ptr noundef readonly captures(none) %h, ptr noundef captures(none) %y) local_unnamed_addr #0 {
entry:
  %cmp21 = icmp sgt i64 %n, 0
  br i1 %cmp21, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp218 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.022 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  br i1 %cmp218, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %0 = getelementptr inbounds nuw i16, ptr %x, i64 %i.022
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %y, i64 %i.022
  %arrayidx7.promoted = load i32, ptr %arrayidx7, align 4, !tbaa !4
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond1.for.cond.cleanup3_crit_edge:            ; preds = %for.body4
  store i32 %add8, ptr %arrayidx7, align 4, !tbaa !4
  br label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond1.for.cond.cleanup3_crit_edge, %for.cond1.preheader
  %inc10 = add nuw nsw i64 %i.022, 1
  %exitcond23.not = icmp eq i64 %inc10, %n
  br i1 %exitcond23.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !62

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %add820 = phi i32 [ %arrayidx7.promoted, %for.body4.lr.ph ], [ %add8, %for.body4 ]
  %k.019 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr inbounds nuw i16, ptr %h, i64 %k.019
  %1 = load i16, ptr %arrayidx, align 2, !tbaa !59
  %conv = sext i16 %1 to i32
  %arrayidx5 = getelementptr inbounds nuw i16, ptr %0, i64 %k.019
  %2 = load i16, ptr %arrayidx5, align 2, !tbaa !59
  %conv6 = sext i16 %2 to i32
  %mul = mul nsw i32 %conv6, %conv
  %add8 = add i32 %mul, %add820
  %inc = add nuw nsw i64 %k.019, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond1.for.cond.cleanup3_crit_edge, label %for.body4, !llvm.loop !63
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @conditional_sums(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %s, ptr noundef captures(none) %count) local_unnamed_addr #0 {
entry:
  %cmp29 = icmp sgt i64 %n, 0
  br i1 %cmp29, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp227 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.030 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc14, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr float, ptr %a, i64 %j.030
  br i1 %cmp227, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx9 = getelementptr inbounds nuw float, ptr %s, i64 %j.030
  %arrayidx11 = getelementptr inbounds nuw i32, ptr %count, i64 %j.030
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.inc, %for.cond1.preheader
  %inc14 = add nuw nsw i64 %j.030, 1
  %exitcond31.not = icmp eq i64 %inc14, %n
  br i1 %exitcond31.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !64

for.body4:                                        ; preds = %for.body4.lr.ph, %for.inc
  %i.028 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc12, %for.inc ]
  %mul = mul nuw nsw i64 %i.028, %n
  %gep = getelementptr float, ptr %invariant.gep, i64 %mul
  %0 = load float, ptr %gep, align 4, !tbaa !28
  %cmp5 = fcmp ogt float %0, 1.500000e+00
  br i1 %cmp5, label %if.then, label %for.inc

if.then:                                          ; preds = %for.body4
  %1 = load float, ptr %arrayidx9, align 4, !tbaa !28
  %add10 = fadd float %0, %1
  store float %add10, ptr %arrayidx9, align 4, !tbaa !28
  %2 = load i32, ptr %arrayidx11, align 4, !tbaa !4
  %inc = add nsw i32 %2, 1
  store i32 %inc, ptr %arrayidx11, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body4, %if.then
  %inc12 = add nuw nsw i64 %i.028, 1
  %exitcond.not = icmp eq i64 %inc12, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !65
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @transposition_in_place(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp37 = icmp sgt i64 %m, 0
  br i1 %cmp37, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %i.038 = phi i64 [ %inc15, %for.cond.cleanup3 ], [ 0, %entry ]
  %invariant.gep = getelementptr double, ptr %a, i64 %i.038
  %cmp235.not = icmp eq i64 %i.038, 0
  br i1 %cmp235.not, label %for.cond.cleanup3, label %for.body4.lr.ph

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.038, %m
  %0 = getelementptr double, ptr %a, i64 %mul
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc15 = add nuw nsw i64 %i.038, 1
  %exitcond39.not = icmp eq i64 %inc15, %m
  br i1 %exitcond39.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !66

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.036 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr double, ptr %0, i64 %j.036
  %1 = load double, ptr %arrayidx, align 8, !tbaa !8
  %mul5 = mul nuw nsw i64 %j.036, %m
  %gep = getelementptr double, ptr %invariant.gep, i64 %mul5
  %2 = load double, ptr %gep, align 8, !tbaa !8
  store double %2, ptr %arrayidx, align 8, !tbaa !8
  store double %1, ptr %gep, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.036, 1
  %exitcond.not = icmp eq i64 %inc, %i.038
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !67
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @nearest_centres(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %x, ptr noundef readonly captures(none) %centres, ptr noundef writeonly captures(none) %nearest) local_unnamed_addr #0 {
entry:
  %cmp44 = icmp sgt i64 %n, 0
  br i1 %cmp44, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp636 = icmp sgt i64 %m, 0
  br label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:                        ; preds = %for.cond.cleanup3, %for.cond1.preheader.lr.ph
  %i.045 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc19, %for.cond.cleanup3 ]
  %mul = mul nsw i64 %i.045, %m
  %0 = getelementptr float, ptr %x, i64 %mul
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.042 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc15, %for.cond.cleanup7 ]
  %label.041 = phi i32 [ 0, %for.cond5.preheader.lr.ph ], [ %label.1, %for.cond.cleanup7 ]
  %least.040 = phi float [ 0x46293E5940000000, %for.cond5.preheader.lr.ph ], [ %least.1, %for.cond.cleanup7 ]
  br i1 %cmp636, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %mul9 = mul nuw nsw i64 %j.042, %m
  %1 = getelementptr float, ptr %centres, i64 %mul9
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %arrayidx17 = getelementptr inbounds nuw i32, ptr %nearest, i64 %i.045
  store i32 %label.1, ptr %arrayidx17, align 4, !tbaa !4
  %inc19 = add nuw nsw i64 %i.045, 1
  %exitcond47.not = icmp eq i64 %inc19, %n
  br i1 %exitcond47.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph, !llvm.loop !68

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %sum.0.lcssa = phi float [ 0.000000e+00, %for.cond5.preheader ], [ %4, %for.body8 ]
  %cmp13 = fcmp olt float %sum.0.lcssa, %least.040
  %conv = trunc i64 %j.042 to i32
  %least.1 = select i1 %cmp13, float %sum.0.lcssa, float %least.040
  %label.1 = select i1 %cmp13, i32 %conv, i32 %label.041
  %inc15 = add nuw nsw i64 %j.042, 1
  %exitcond46.not = icmp eq i64 %inc15, %n
  br i1 %exitcond46.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !69

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %k.038 = phi i64 [ 0, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %sum.037 = phi float [ 0.000000e+00, %for.body8.lr.ph ], [ %4, %for.body8 ]
  %arrayidx = getelementptr float, ptr %0, i64 %k.038
  %2 = load float, ptr %arrayidx, align 4, !tbaa !28
  %arrayidx11 = getelementptr float, ptr %1, i64 %k.038
  %3 = load float, ptr %arrayidx11, align 4, !tbaa !28
  %sub = fsub float %2, %3
  %4 = tail call float @llvm.fmuladd.f32(float %sub, float %sub, float %sum.037)
  %inc = add nuw nsw i64 %k.038, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !70
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @elimination_by_columns(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp75 = icmp sgt i64 %m, 0
  br i1 %cmp75, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %j.066 = add nuw i64 %m, 1
  br label %for.cond1.preheader

for.cond.loopexit:                                ; preds = %for.body25, %for.cond.cleanup3
  %exitcond79.not = icmp eq i64 %add21, %m
  br i1 %exitcond79.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !71

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.loopexit
  %j.076 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %add21, %for.cond.loopexit ]
  %cmp269.not = icmp eq i64 %j.076, 0
  br i1 %cmp269.not, label %for.cond.cleanup3, label %for.body4.lr.ph

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %invariant.gep = getelementptr double, ptr %a, i64 %j.076
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.loopexit, %entry
  ret void

for.cond1.loopexit:                               ; preds = %for.body8, %for.body4
  %exitcond77.not = icmp eq i64 %add, %j.076
  br i1 %exitcond77.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !72

for.cond.cleanup3:                                ; preds = %for.cond1.loopexit, %for.cond1.preheader
  %add21 = add nuw nsw i64 %j.076, 1
  %invariant.gep71 = getelementptr double, ptr %a, i64 %j.076
  %cmp2373 = icmp slt i64 %add21, %m
  br i1 %cmp2373, label %for.body25.lr.ph, label %for.cond.loopexit

for.body25.lr.ph:                                 ; preds = %for.cond.cleanup3
  %add27 = mul i64 %j.076, %j.066
  %arrayidx28 = getelementptr inbounds double, ptr %a, i64 %add27
  br label %for.body25

for.body4:                                        ; preds = %for.body4.lr.ph, %for.cond1.loopexit
  %k.070 = phi i64 [ 0, %for.body4.lr.ph ], [ %add, %for.cond1.loopexit ]
  %add = add nuw nsw i64 %k.070, 1
  %cmp667 = icmp slt i64 %add, %m
  br i1 %cmp667, label %for.body8.lr.ph, label %for.cond1.loopexit

for.body8.lr.ph:                                  ; preds = %for.body4
  %mul10 = mul nuw nsw i64 %k.070, %m
  %gep = getelementptr double, ptr %invariant.gep, i64 %mul10
  br label %for.body8

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %i.068 = phi i64 [ %add, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %mul = mul nuw nsw i64 %i.068, %m
  %0 = getelementptr double, ptr %a, i64 %mul
  %arrayidx = getelementptr double, ptr %0, i64 %k.070
  %1 = load double, ptr %arrayidx, align 8, !tbaa !8
  %2 = load double, ptr %gep, align 8, !tbaa !8
  %arrayidx16 = getelementptr double, ptr %0, i64 %j.076
  %3 = load double, ptr %arrayidx16, align 8, !tbaa !8
  %neg = fneg double %1
  %4 = tail call double @llvm.fmuladd.f64(double %neg, double %2, double %3)
  store double %4, ptr %arrayidx16, align 8, !tbaa !8
  %inc = add nuw nsw i64 %i.068, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond1.loopexit, label %for.body8, !llvm.loop !73

for.body25:                                       ; preds = %for.body25.lr.ph, %for.body25
  %i20.074 = phi i64 [ %add21, %for.body25.lr.ph ], [ %inc33, %for.body25 ]
  %5 = load double, ptr %arrayidx28, align 8, !tbaa !8
  %mul29 = mul nuw nsw i64 %i20.074, %m
  %gep72 = getelementptr double, ptr %invariant.gep71, i64 %mul29
  %6 = load double, ptr %gep72, align 8, !tbaa !8
  %div = fdiv double %6, %5
  store double %div, ptr %gep72, align 8, !tbaa !8
  %inc33 = add nuw nsw i64 %i20.074, 1
  %exitcond78.not = icmp eq i64 %inc33, %m
  br i1 %exitcond78.not, label %for.cond.loopexit, label %for.body25, !llvm.loop !74
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scalar_multiplier(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp52 = icmp sgt i64 %m, 0
  br i1 %cmp52, label %for.body, label %for.cond.cleanup

for.cond.loopexit:                                ; preds = %for.cond.cleanup11, %for.body
  %exitcond55.not = icmp eq i64 %add, %m
  br i1 %exitcond55.not, label %for.cond.cleanup, label %for.body, !llvm.loop !75

for.cond.cleanup:                                 ; preds = %for.cond.loopexit, %entry
  ret void

for.body:                                         ; preds = %entry, %for.cond.loopexit
  %k.053 = phi i64 [ %add, %for.cond.loopexit ], [ 0, %entry ]
  %add = add nuw nsw i64 %k.053, 1
  %cmp250 = icmp slt i64 %add, %m
  br i1 %cmp250, label %for.body4.lr.ph, label %for.cond.loopexit

for.body4.lr.ph:                                  ; preds = %for.body
  %mul6 = mul nuw nsw i64 %k.053, %m
  %0 = getelementptr double, ptr %a, i64 %mul6
  %arrayidx8 = getelementptr double, ptr %0, i64 %k.053
  br label %for.body4

for.body4:                                        ; preds = %for.body4.lr.ph, %for.cond.cleanup11
  %i.051 = phi i64 [ %add, %for.body4.lr.ph ], [ %inc21, %for.cond.cleanup11 ]
  %mul = mul nuw nsw i64 %i.051, %m
  %1 = getelementptr double, ptr %a, i64 %mul
  %arrayidx = getelementptr double, ptr %1, i64 %k.053
  %2 = load double, ptr %arrayidx, align 8, !tbaa !8
  %3 = load double, ptr %arrayidx8, align 8, !tbaa !8
  %4 = fneg double %2
  %neg = fdiv double %4, %3
  br label %for.body12

for.cond.cleanup11:                               ; preds = %for.body12
  %inc21 = add nuw nsw i64 %i.051, 1
  %exitcond54.not = icmp eq i64 %inc21, %m
  br i1 %exitcond54.not, label %for.cond.loopexit, label %for.body4, !llvm.loop !76

for.body12:                                       ; preds = %for.body4, %for.body12
  %j.049 = phi i64 [ %k.053, %for.body4 ], [ %inc, %for.body12 ]
  %arrayidx15 = getelementptr double, ptr %0, i64 %j.049
  %5 = load double, ptr %arrayidx15, align 8, !tbaa !8
  %arrayidx19 = getelementptr double, ptr %1, i64 %j.049
  %6 = load double, ptr %arrayidx19, align 8, !tbaa !8
  %7 = tail call double @llvm.fmuladd.f64(double %neg, double %5, double %6)
  store double %7, ptr %arrayidx19, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.049, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup11, label %for.body12, !llvm.loop !77
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @projections(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a, ptr noundef writeonly captures(none) %r) local_unnamed_addr #0 {
entry:
  %cmp70 = icmp sgt i64 %m, 0
  br i1 %cmp70, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp663 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.071 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc35, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr double, ptr %r, i64 %j.071
  %cmp268.not = icmp eq i64 %j.071, 0
  br i1 %cmp268.not, label %for.cond.cleanup3, label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup19
  %k.069 = phi i64 [ %inc32, %for.cond.cleanup19 ], [ 0, %for.cond1.preheader ]
  br i1 %cmp663, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup3:                                ; preds = %for.cond.cleanup19, %for.cond1.preheader
  %inc35 = add nuw nsw i64 %j.071, 1
  %exitcond74.not = icmp eq i64 %inc35, %m
  br i1 %exitcond74.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !78

for.cond.cleanup7:                                ; preds = %for.cond5.preheader
  %mul13 = mul nuw nsw i64 %k.069, %m
  %gep = getelementptr double, ptr %invariant.gep, i64 %mul13
  store double 0.000000e+00, ptr %gep, align 8, !tbaa !8
  br label %for.cond.cleanup19

for.body20.lr.ph:                                 ; preds = %for.body8
  %0 = fmul double %4, 1.562500e-02
  %mul1376 = mul nuw nsw i64 %k.069, %m
  %gep77 = getelementptr double, ptr %invariant.gep, i64 %mul1376
  store double %0, ptr %gep77, align 8, !tbaa !8
  %neg = fneg double %0
  br label %for.body20

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %i.065 = phi i64 [ %inc, %for.body8 ], [ 0, %for.cond5.preheader ]
  %dot.064 = phi double [ %4, %for.body8 ], [ 0.000000e+00, %for.cond5.preheader ]
  %mul = mul nuw nsw i64 %i.065, %m
  %1 = getelementptr double, ptr %a, i64 %mul
  %arrayidx = getelementptr double, ptr %1, i64 %k.069
  %2 = load double, ptr %arrayidx, align 8, !tbaa !8
  %arrayidx11 = getelementptr double, ptr %1, i64 %j.071
  %3 = load double, ptr %arrayidx11, align 8, !tbaa !8
  %4 = tail call double @llvm.fmuladd.f64(double %2, double %3, double %dot.064)
  %inc = add nuw nsw i64 %i.065, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.body20.lr.ph, label %for.body8, !llvm.loop !79

for.cond.cleanup19:                               ; preds = %for.body20, %for.cond.cleanup7
  %inc32 = add nuw nsw i64 %k.069, 1
  %exitcond73.not = icmp eq i64 %inc32, %j.071
  br i1 %exitcond73.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !80

for.body20:                                       ; preds = %for.body20.lr.ph, %for.body20
  %i16.067 = phi i64 [ 0, %for.body20.lr.ph ], [ %inc29, %for.body20 ]
  %mul21 = mul nuw nsw i64 %i16.067, %m
  %5 = getelementptr double, ptr %a, i64 %mul21
  %arrayidx23 = getelementptr double, ptr %5, i64 %k.069
  %6 = load double, ptr %arrayidx23, align 8, !tbaa !8
  %arrayidx27 = getelementptr double, ptr %5, i64 %j.071
  %7 = load double, ptr %arrayidx27, align 8, !tbaa !8
  %8 = tail call double @llvm.fmuladd.f64(double %neg, double %6, double %7)
  store double %8, ptr %arrayidx27, align 8, !tbaa !8
  %inc29 = add nuw nsw i64 %i16.067, 1
  %exitcond72.not = icmp eq i64 %inc29, %n
  br i1 %exitcond72.not, label %for.cond.cleanup19, label %for.body20, !llvm.loop !81
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @clamped_edges(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp42 = icmp sgt i64 %n, 0
  br i1 %cmp42, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp240 = icmp sgt i64 %m, 0
  %sub12 = add nsw i64 %m, -1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.043 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc22, %for.cond.cleanup3 ]
  br i1 %cmp240, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.043, %m
  %0 = getelementptr float, ptr %a, i64 %mul
  %1 = getelementptr float, ptr %b, i64 %mul
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc22 = add nuw nsw i64 %i.043, 1
  %exitcond44.not = icmp eq i64 %inc22, %n
  br i1 %exitcond44.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !82

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.041 = phi i64 [ 0, %for.body4.lr.ph ], [ %add7, %for.body4 ]
  %cond = tail call i64 @llvm.usub.sat.i64(i64 %j.041, i64 1)
  %arrayidx = getelementptr float, ptr %0, i64 %cond
  %2 = load float, ptr %arrayidx, align 4, !tbaa !28
  %add7 = add nuw nsw i64 %j.041, 1
  %cond14 = tail call i64 @llvm.smin.i64(i64 %add7, i64 %sub12)
  %arrayidx16 = getelementptr float, ptr %0, i64 %cond14
  %3 = load float, ptr %arrayidx16, align 4, !tbaa !28
  %add17 = fadd float %2, %3
  %arrayidx20 = getelementptr float, ptr %1, i64 %j.041
  store float %add17, ptr %arrayidx20, align 4, !tbaa !28
  %exitcond.not = icmp eq i64 %add7, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !83
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @masked_product(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp49 = icmp sgt i64 %m, 0
  br i1 %cmp49, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp247 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.050 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc24, %for.cond.cleanup3 ]
  br i1 %cmp247, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %invariant.gep = getelementptr double, ptr %b, i64 %j.050
  %invariant.gep43 = getelementptr double, ptr %c, i64 %j.050
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %i.048 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc21, %for.cond.cleanup7 ]
  %mul10 = mul nuw nsw i64 %i.048, %n
  %0 = getelementptr double, ptr %a, i64 %mul10
  %mul17 = mul nuw nsw i64 %i.048, %m
  %gep44 = getelementptr double, ptr %invariant.gep43, i64 %mul17
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc24 = add nuw nsw i64 %j.050, 1
  %exitcond52.not = icmp eq i64 %inc24, %m
  br i1 %exitcond52.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !84

for.cond.cleanup7:                                ; preds = %for.inc
  %inc21 = add nuw nsw i64 %i.048, 1
  %exitcond51.not = icmp eq i64 %inc21, %n
  br i1 %exitcond51.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !85

for.body8:                                        ; preds = %for.cond5.preheader, %for.inc
  %k.046 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.inc ]
  %mul = mul nuw nsw i64 %k.046, %m
  %gep = getelementptr double, ptr %invariant.gep, i64 %mul
  %1 = load double, ptr %gep, align 8, !tbaa !8
  %cmp9 = fcmp ogt double %1, 1.000000e+00
  br i1 %cmp9, label %if.then, label %for.inc

if.then:                                          ; preds = %for.body8
  %arrayidx12 = getelementptr double, ptr %0, i64 %k.046
  %2 = load double, ptr %arrayidx12, align 8, !tbaa !8
  %3 = load double, ptr %gep44, align 8, !tbaa !8
  %4 = tail call double @llvm.fmuladd.f64(double %2, double %1, double %3)
  store double %4, ptr %gep44, align 8, !tbaa !8
  br label %for.inc

for.inc:                                          ; preds = %for.body8, %if.then
  %inc = add nuw nsw i64 %k.046, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !86
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @ring_filter(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %x, ptr noundef readonly captures(none) %h, ptr noundef captures(none) %y) local_unnamed_addr #0 {
entry:
  %cmp18 = icmp sgt i64 %n, 0
  br i1 %cmp18, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp216 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.019 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc8, %for.cond.cleanup3 ]
  br i1 %cmp216, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx6 = getelementptr inbounds nuw float, ptr %y, i64 %i.019
  %arrayidx6.promoted = load float, ptr %arrayidx6, align 4, !tbaa !28
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc8 = add nuw nsw i64 %i.019, 1
  %exitcond20.not = icmp eq i64 %inc8, %n
  br i1 %exitcond20.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !87

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %0 = phi float [ %arrayidx6.promoted, %for.body4.lr.ph ], [ %3, %for.body4 ]
  %k.017 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr inbounds nuw float, ptr %h, i64 %k.017
  %1 = load float, ptr %arrayidx, align 4, !tbaa !28
  %add = add nuw nsw i64 %k.017, %i.019
  %rem = urem i64 %add, 1000
  %arrayidx5 = getelementptr inbounds nuw float, ptr %x, i64 %rem
  %2 = load float, ptr %arrayidx5, align 4, !tbaa !28
  %3 = tail call float @llvm.fmuladd.f32(float %1, float %2, float %0)
  store float %3, ptr %arrayidx6, align 4, !tbaa !28
  %inc = add nuw nsw i64 %k.017, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !88
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @least_by_columns(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %found) local_unnamed_addr #0 {
entry:
  %cmp37 = icmp sgt i64 %m, 0
  br i1 %cmp37, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp230 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.041 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc11, %for.cond.cleanup3 ]
  %column.040 = phi i64 [ -1, %for.cond1.preheader.lr.ph ], [ %column.1.lcssa, %for.cond.cleanup3 ]
  %row.039 = phi i64 [ -1, %for.cond1.preheader.lr.ph ], [ %row.1.lcssa, %for.cond.cleanup3 ]
  %least.038 = phi i32 [ 100, %for.cond1.preheader.lr.ph ], [ %least.1.lcssa, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr i32, ptr %a, i64 %j.041
  br i1 %cmp230, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup.loopexit:                        ; preds = %for.cond.cleanup3
  %0 = zext nneg i32 %least.1.lcssa to i64
  br label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %least.0.lcssa = phi i64 [ 100, %entry ], [ %0, %for.cond.cleanup.loopexit ]
  %row.0.lcssa = phi i64 [ -1, %entry ], [ %row.1.lcssa, %for.cond.cleanup.loopexit ]
  %column.0.lcssa = phi i64 [ -1, %entry ], [ %column.1.lcssa, %for.cond.cleanup.loopexit ]
  store i64 %least.0.lcssa, ptr %found, align 8, !tbaa !50
  %arrayidx14 = getelementptr inbounds nuw i8, ptr %found, i64 8
  store i64 %row.0.lcssa, ptr %arrayidx14, align 8, !tbaa !50
  %arrayidx15 = getelementptr inbounds nuw i8, ptr %found, i64 16
  store i64 %column.0.lcssa, ptr %arrayidx15, align 8, !tbaa !50
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %least.1.lcssa = phi i32 [ %least.038, %for.cond1.preheader ], [ %least.2, %for.body4 ]
  %row.1.lcssa = phi i64 [ %row.039, %for.cond1.preheader ], [ %row.2, %for.body4 ]
  %column.1.lcssa = phi i64 [ %column.040, %for.cond1.preheader ], [ %column.2, %for.body4 ]
  %inc11 = add nuw nsw i64 %j.041, 1
  %exitcond45.not = icmp eq i64 %inc11, %m
  br i1 %exitcond45.not, label %for.cond.cleanup.loopexit, label %for.cond1.preheader, !llvm.loop !89

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.034 = phi i64 [ %inc, %for.body4 ], [ 0, %for.cond1.preheader ]
  %column.133 = phi i64 [ %column.2, %for.body4 ], [ %column.040, %for.cond1.preheader ]
  %row.132 = phi i64 [ %row.2, %for.body4 ], [ %row.039, %for.cond1.preheader ]
  %least.131 = phi i32 [ %least.2, %for.body4 ], [ %least.038, %for.cond1.preheader ]
  %mul = mul nuw nsw i64 %i.034, %m
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul
  %1 = load i32, ptr %gep, align 4, !tbaa !4
  %and = and i32 %1, 7
  %cmp5 = icmp samesign ult i32 %and, %least.131
  %least.2 = tail call i32 @llvm.umin.i32(i32 %and, i32 %least.131)
  %row.2 = select i1 %cmp5, i64 %i.034, i64 %row.132
  %column.2 = select i1 %cmp5, i64 %j.041, i64 %column.133
  %inc = add nuw nsw i64 %i.034, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !90
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @several_totals(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef writeonly captures(none) %totals) local_unnamed_addr #0 {
entry:
  %cmp46 = icmp sgt i64 %m, 0
  br i1 %cmp46, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp239 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %sum.050 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %sum.1.lcssa, %for.cond.cleanup3 ]
  %j.049 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc18, %for.cond.cleanup3 ]
  %most.048 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %most.1.lcssa, %for.cond.cleanup3 ]
  %any.047 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %any.1.lcssa, %for.cond.cleanup3 ]
  br i1 %cmp239, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup.loopexit:                        ; preds = %for.cond.cleanup3
  %0 = zext nneg i32 %most.1.lcssa to i64
  br label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %any.0.lcssa = phi i64 [ 0, %entry ], [ %any.1.lcssa, %for.cond.cleanup.loopexit ]
  %most.0.lcssa = phi i64 [ 0, %entry ], [ %0, %for.cond.cleanup.loopexit ]
  %sum.0.lcssa = phi i64 [ 0, %entry ], [ %sum.1.lcssa, %for.cond.cleanup.loopexit ]
  store i64 %sum.0.lcssa, ptr %totals, align 8, !tbaa !50
  %arrayidx21 = getelementptr inbounds nuw i8, ptr %totals, i64 8
  store i64 %any.0.lcssa, ptr %arrayidx21, align 8, !tbaa !50
  %arrayidx23 = getelementptr inbounds nuw i8, ptr %totals, i64 16
  store i64 %most.0.lcssa, ptr %arrayidx23, align 8, !tbaa !50
  ret void

for.cond.cleanup3:                                ; preds = %if.end, %for.cond1.preheader
  %any.1.lcssa = phi i64 [ %any.047, %for.cond1.preheader ], [ %spec.select, %if.end ]
  %most.1.lcssa = phi i32 [ %most.048, %for.cond1.preheader ], [ %most.2, %if.end ]
  %sum.1.lcssa = phi i64 [ %sum.050, %for.cond1.preheader ], [ %sum.2, %if.end ]
  %inc18 = add nuw nsw i64 %j.049, 1
  %exitcond54.not = icmp eq i64 %inc18, %m
  br i1 %exitcond54.not, label %for.cond.cleanup.loopexit, label %for.cond1.preheader, !llvm.loop !91

for.body4:                                        ; preds = %for.cond1.preheader, %if.end
  %sum.143 = phi i64 [ %sum.2, %if.end ], [ %sum.050, %for.cond1.preheader ]
  %i.042 = phi i64 [ %inc, %if.end ], [ 0, %for.cond1.preheader ]
  %most.141 = phi i32 [ %most.2, %if.end ], [ %most.048, %for.cond1.preheader ]
  %any.140 = phi i64 [ %spec.select, %if.end ], [ %any.047, %for.cond1.preheader ]
  %mul = mul nuw nsw i64 %i.042, %m
  %add = add nuw nsw i64 %mul, %j.049
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %add
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !4
  %and = and i32 %1, 1
  %tobool.not = icmp eq i32 %and, 0
  br i1 %tobool.not, label %if.end, label %if.then

if.then:                                          ; preds = %for.body4
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %b, i64 %add
  %2 = load i32, ptr %arrayidx7, align 4, !tbaa !4
  %conv = sext i32 %2 to i64
  %add8 = add nsw i64 %sum.143, %conv
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body4
  %sum.2 = phi i64 [ %add8, %if.then ], [ %sum.143, %for.body4 ]
  %3 = and i32 %1, -2147483585
  %cmp9 = icmp eq i32 %3, 5
  %spec.select = select i1 %cmp9, i64 1, i64 %any.140
  %most.2 = tail call i32 @llvm.smax.i32(i32 %1, i32 %most.141)
  %inc = add nuw nsw i64 %i.042, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !92
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @greatest_change(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef captures(none) %b, ptr noundef writeonly captures(none) %out) local_unnamed_addr #0 {
entry:
  %cmp59 = icmp sgt i64 %n, 0
  br i1 %cmp59, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp252 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %most.063 = phi float [ 0.000000e+00, %for.cond1.preheader.lr.ph ], [ %most.1.lcssa, %for.cond.cleanup3 ]
  %i.062 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc22, %for.cond.cleanup3 ]
  %any.061 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %any.1.lcssa, %for.cond.cleanup3 ]
  %odd.060 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %odd.1.lcssa, %for.cond.cleanup3 ]
  br i1 %cmp252, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.062, %m
  br label %for.body4

for.cond.cleanup.loopexit:                        ; preds = %for.cond.cleanup3
  %0 = sitofp i32 %odd.1.lcssa to float
  %1 = uitofp nneg i32 %any.1.lcssa to float
  br label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %odd.0.lcssa = phi float [ 0.000000e+00, %entry ], [ %0, %for.cond.cleanup.loopexit ]
  %any.0.lcssa = phi float [ 0.000000e+00, %entry ], [ %1, %for.cond.cleanup.loopexit ]
  %most.0.lcssa = phi float [ 0.000000e+00, %entry ], [ %most.1.lcssa, %for.cond.cleanup.loopexit ]
  store float %most.0.lcssa, ptr %out, align 4, !tbaa !28
  %arrayidx26 = getelementptr inbounds nuw i8, ptr %out, i64 4
  store float %odd.0.lcssa, ptr %arrayidx26, align 4, !tbaa !28
  %arrayidx28 = getelementptr inbounds nuw i8, ptr %out, i64 8
  store float %any.0.lcssa, ptr %arrayidx28, align 4, !tbaa !28
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %odd.1.lcssa = phi i32 [ %odd.060, %for.cond1.preheader ], [ %add10, %for.body4 ]
  %any.1.lcssa = phi i32 [ %any.061, %for.cond1.preheader ], [ %any.2, %for.body4 ]
  %most.1.lcssa = phi float [ %most.063, %for.cond1.preheader ], [ %most.2, %for.body4 ]
  %inc22 = add nuw nsw i64 %i.062, 1
  %exitcond67.not = icmp eq i64 %inc22, %n
  br i1 %exitcond67.not, label %for.cond.cleanup.loopexit, label %for.cond1.preheader, !llvm.loop !93

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %most.156 = phi float [ %most.063, %for.body4.lr.ph ], [ %most.2, %for.body4 ]
  %j.055 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %any.154 = phi i32 [ %any.061, %for.body4.lr.ph ], [ %any.2, %for.body4 ]
  %odd.153 = phi i32 [ %odd.060, %for.body4.lr.ph ], [ %add10, %for.body4 ]
  %add = add nuw nsw i64 %j.055, %mul
  %arrayidx = getelementptr inbounds nuw float, ptr %b, i64 %add
  %2 = load float, ptr %arrayidx, align 4, !tbaa !28
  %arrayidx7 = getelementptr inbounds nuw float, ptr %a, i64 %add
  %3 = load float, ptr %arrayidx7, align 4, !tbaa !28
  %sub = fsub float %2, %3
  %4 = tail call float @llvm.fabs.f32(float %sub)
  %cmp8 = fcmp ogt float %4, %most.156
  %most.2 = select i1 %cmp8, float %4, float %most.156
  %cmp9 = fcmp olt float %4, 2.500000e-01
  %conv = zext i1 %cmp9 to i32
  %add10 = add nsw i32 %odd.153, %conv
  %cmp11 = fcmp ogt float %4, 7.500000e-01
  %any.2 = select i1 %cmp11, i32 3, i32 %any.154
  %div = fmul float %3, 5.000000e-01
  store float %div, ptr %arrayidx, align 4, !tbaa !28
  %inc = add nuw nsw i64 %j.055, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !94
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @sweep_with_change(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a, ptr noundef writeonly captures(none) %out) local_unnamed_addr #0 {
entry:
  %cmp52 = icmp sgt i64 %m, 1
  br i1 %cmp52, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp249 = icmp sgt i64 %n, 1
  %0 = shl i64 %n, 3
  %1 = shl i64 %n, 3
  %2 = getelementptr i8, ptr %a, i64 %0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvar = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvar.next, %for.cond.cleanup3 ]
  %most.054 = phi double [ 0.000000e+00, %for.cond1.preheader.lr.ph ], [ %most.1.lcssa, %for.cond.cleanup3 ]
  %i.053 = phi i64 [ 1, %for.cond1.preheader.lr.ph ], [ %inc23, %for.cond.cleanup3 ]
  br i1 %cmp249, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %3 = mul i64 %1, %indvar
  %scevgep = getelementptr i8, ptr %2, i64 %3
  %sub = add nsw i64 %i.053, -1
  %mul = mul nsw i64 %sub, %n
  %4 = getelementptr double, ptr %a, i64 %mul
  %mul5 = mul nuw nsw i64 %i.053, %n
  %5 = getelementptr double, ptr %a, i64 %mul5
  %load_initial = load double, ptr %scevgep, align 8
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  %most.0.lcssa = phi double [ 0.000000e+00, %entry ], [ %most.1.lcssa, %for.cond.cleanup3 ]
  store double %most.0.lcssa, ptr %out, align 8, !tbaa !8
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %most.1.lcssa = phi double [ %most.054, %for.cond1.preheader ], [ %most.2, %for.body4 ]
  %inc23 = add nuw nsw i64 %i.053, 1
  %exitcond56.not = icmp eq i64 %inc23, %m
  %indvar.next = add i64 %indvar, 1
  br i1 %exitcond56.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !95

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %store_forwarded = phi double [ %load_initial, %for.body4.lr.ph ], [ %div, %for.body4 ]
  %most.151 = phi double [ %most.054, %for.body4.lr.ph ], [ %most.2, %for.body4 ]
  %j.050 = phi i64 [ 1, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr double, ptr %4, i64 %j.050
  %6 = load double, ptr %arrayidx, align 8, !tbaa !8
  %7 = getelementptr double, ptr %5, i64 %j.050
  %add9 = fadd double %6, %store_forwarded
  %div = fdiv double %add9, 3.000000e+00
  %8 = load double, ptr %7, align 8, !tbaa !8
  %sub13 = fsub double %div, %8
  %9 = tail call double @llvm.fabs.f64(double %sub13)
  %cmp14 = fcmp ogt double %9, %most.151
  %most.2 = select i1 %cmp14, double %9, double %most.151
  store double %div, ptr %7, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.050, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !96
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fabs.f64(double) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @watched_total(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp23 = icmp sgt i64 %m, 0
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp220 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.025 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc10, %for.cond.cleanup3 ]
  %sum.024 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %sum.1.lcssa, %for.cond.cleanup3 ]
  br i1 %cmp220, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %sum.1.lcssa = phi i32 [ %sum.024, %for.cond1.preheader ], [ %add5, %for.body4 ]
  %inc10 = add nuw nsw i64 %j.025, 1
  %exitcond26.not = icmp eq i64 %inc10, %m
  br i1 %exitcond26.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !97

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.022 = phi i64 [ %inc, %for.body4 ], [ 0, %for.cond1.preheader ]
  %sum.121 = phi i32 [ %add5, %for.body4 ], [ %sum.024, %for.cond1.preheader ]
  %mul = mul nuw nsw i64 %i.022, %m
  %add = add nuw nsw i64 %mul, %j.025
  %arrayidx = getelementptr inbounds nuw i32, ptr %a, i64 %add
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !4
  %and = and i32 %0, 255
  %add5 = add nsw i32 %and, %sum.121
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %b, i64 %add
  store i32 %add5, ptr %arrayidx8, align 4, !tbaa !4
  %inc = add nuw nsw i64 %i.022, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !98
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @signed_greatest(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %a, ptr noundef writeonly captures(none) %out) local_unnamed_addr #0 {
entry:
  %cmp20 = icmp sgt i64 %m, 0
  br i1 %cmp20, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp217 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %most.022 = phi float [ -1.000000e+00, %for.cond1.preheader.lr.ph ], [ %most.1.lcssa, %for.cond.cleanup3 ]
  %j.021 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc8, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr float, ptr %a, i64 %j.021
  br i1 %cmp217, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  %most.0.lcssa = phi float [ -1.000000e+00, %entry ], [ %most.1.lcssa, %for.cond.cleanup3 ]
  store float %most.0.lcssa, ptr %out, align 4, !tbaa !28
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %most.1.lcssa = phi float [ %most.022, %for.cond1.preheader ], [ %most.2, %for.body4 ]
  %inc8 = add nuw nsw i64 %j.021, 1
  %exitcond24.not = icmp eq i64 %inc8, %m
  br i1 %exitcond24.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !99

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %most.119 = phi float [ %most.2, %for.body4 ], [ %most.022, %for.cond1.preheader ]
  %i.018 = phi i64 [ %inc, %for.body4 ], [ 0, %for.cond1.preheader ]
  %mul = mul nuw nsw i64 %i.018, %m
  %gep = getelementptr float, ptr %invariant.gep, i64 %mul
  %0 = load float, ptr %gep, align 4, !tbaa !28
  %sub = fadd float %0, -1.500000e+00
  %mul5 = fmul float %sub, 0.000000e+00
  %cmp6 = fcmp ogt float %mul5, %most.119
  %most.2 = select i1 %cmp6, float %mul5, float %most.119
  %inc = add nuw nsw i64 %i.018, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !100
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @elimination_with_right_side(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a, ptr noundef captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp61 = icmp sgt i64 %m, 1
  br i1 %cmp61, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:                               ; preds = %entry
  %0 = add nsw i64 %m, -2
  br label %for.body4.lr.ph

for.cond.loopexit:                                ; preds = %for.cond.cleanup12
  %exitcond64.not = icmp eq i64 %k.062, %0
  br i1 %exitcond64.not, label %for.cond.cleanup, label %for.body4.lr.ph, !llvm.loop !101

for.cond.cleanup:                                 ; preds = %for.cond.loopexit, %entry
  ret void

for.body4.lr.ph:                                  ; preds = %for.cond.loopexit, %for.body.preheader
  %k.062 = phi i64 [ %add, %for.cond.loopexit ], [ 0, %for.body.preheader ]
  %add = add nuw nsw i64 %k.062, 1
  %mul6 = mul nuw nsw i64 %k.062, %m
  %1 = getelementptr double, ptr %a, i64 %mul6
  %arrayidx8 = getelementptr double, ptr %1, i64 %k.062
  %arrayidx21 = getelementptr inbounds nuw double, ptr %b, i64 %k.062
  br label %for.body4

for.body4:                                        ; preds = %for.body4.lr.ph, %for.cond.cleanup12
  %i.060 = phi i64 [ %add, %for.body4.lr.ph ], [ %inc26, %for.cond.cleanup12 ]
  %mul = mul nuw nsw i64 %i.060, %m
  %2 = getelementptr double, ptr %a, i64 %mul
  %arrayidx = getelementptr double, ptr %2, i64 %k.062
  %3 = load double, ptr %arrayidx, align 8, !tbaa !8
  %4 = load double, ptr %arrayidx8, align 8, !tbaa !8
  %5 = fneg double %3
  %neg = fdiv double %5, %4
  br label %for.body13

for.cond.cleanup12:                               ; preds = %for.body13
  %6 = load double, ptr %arrayidx21, align 8, !tbaa !8
  %arrayidx23 = getelementptr inbounds nuw double, ptr %b, i64 %i.060
  %7 = load double, ptr %arrayidx23, align 8, !tbaa !8
  %8 = tail call double @llvm.fmuladd.f64(double %neg, double %6, double %7)
  store double %8, ptr %arrayidx23, align 8, !tbaa !8
  %inc26 = add nuw nsw i64 %i.060, 1
  %exitcond63.not = icmp eq i64 %inc26, %m
  br i1 %exitcond63.not, label %for.cond.loopexit, label %for.body4, !llvm.loop !102

for.body13:                                       ; preds = %for.body4, %for.body13
  %j.058 = phi i64 [ %add, %for.body4 ], [ %inc, %for.body13 ]
  %arrayidx16 = getelementptr double, ptr %1, i64 %j.058
  %9 = load double, ptr %arrayidx16, align 8, !tbaa !8
  %arrayidx20 = getelementptr double, ptr %2, i64 %j.058
  %10 = load double, ptr %arrayidx20, align 8, !tbaa !8
  %11 = tail call double @llvm.fmuladd.f64(double %neg, double %9, double %10)
  store double %11, ptr %arrayidx20, align 8, !tbaa !8
  %inc = add nuw nsw i64 %j.058, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup12, label %for.body13, !llvm.loop !103
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @ring_of_constant_size(i64 noundef %n, i64 noundef %m, ptr noalias noundef readonly captures(none) %x, ptr noalias noundef readonly captures(none) %k, ptr noalias noundef writeonly captures(none) %y) local_unnamed_addr #0 {
entry:
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %indvars.iv24 = phi i64 [ 0, %entry ], [ %indvars.iv.next25, %for.cond.cleanup3 ]
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %arrayidx8 = getelementptr inbounds nuw float, ptr %y, i64 %indvars.iv24
  store float %4, ptr %arrayidx8, align 4, !tbaa !28
  %indvars.iv.next25 = add nuw nsw i64 %indvars.iv24, 1
  %exitcond27.not = icmp eq i64 %indvars.iv.next25, 400
  br i1 %exitcond27.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !104

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next, %for.body4 ]
  %sum.019 = phi float [ 0.000000e+00, %for.cond1.preheader ], [ %4, %for.body4 ]
  %arrayidx = getelementptr inbounds nuw float, ptr %k, i64 %indvars.iv
  %0 = load float, ptr %arrayidx, align 4, !tbaa !28
  %1 = add nuw nsw i64 %indvars.iv, %indvars.iv24
  %2 = trunc nuw nsw i64 %1 to i32
  %rem = urem i32 %2, 400
  %idxprom5 = zext nneg i32 %rem to i64
  %arrayidx6 = getelementptr inbounds nuw float, ptr %x, i64 %idxprom5
  %3 = load float, ptr %arrayidx6, align 4, !tbaa !28
  %4 = tail call float @llvm.fmuladd.f32(float %0, float %3, float %sum.019)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 40
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !105
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @closure_by_columns(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %d) local_unnamed_addr #0 {
entry:
  %cmp43 = icmp sgt i64 %n, 0
  br i1 %cmp43, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup

for.cond5.preheader.lr.ph:                        ; preds = %entry, %for.cond.cleanup3
  %k.044 = phi i64 [ %inc19, %for.cond.cleanup3 ], [ 0, %entry ]
  %mul9 = mul nuw nsw i64 %k.044, %n
  %invariant.gep41 = getelementptr i32, ptr %d, i64 %mul9
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.040 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc16, %for.cond.cleanup7 ]
  %gep42 = getelementptr i32, ptr %invariant.gep41, i64 %j.040
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %inc19 = add nuw nsw i64 %k.044, 1
  %exitcond46.not = icmp eq i64 %inc19, %n
  br i1 %exitcond46.not, label %for.cond.cleanup, label %for.cond5.preheader.lr.ph, !llvm.loop !106

for.cond.cleanup7:                                ; preds = %for.body8
  %inc16 = add nuw nsw i64 %j.040, 1
  %exitcond45.not = icmp eq i64 %inc16, %n
  br i1 %exitcond45.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !107

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %i.038 = phi i64 [ 0, %for.cond5.preheader ], [ %inc, %for.body8 ]
  %mul = mul nuw nsw i64 %i.038, %n
  %0 = getelementptr i32, ptr %d, i64 %mul
  %arrayidx = getelementptr i32, ptr %0, i64 %k.044
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !4
  %2 = load i32, ptr %gep42, align 4, !tbaa !4
  %and = and i32 %2, %1
  %arrayidx14 = getelementptr i32, ptr %0, i64 %j.040
  %3 = load i32, ptr %arrayidx14, align 4, !tbaa !4
  %or = or i32 %3, %and
  store i32 %or, ptr %arrayidx14, align 4, !tbaa !4
  %inc = add nuw nsw i64 %i.038, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !108
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @orthogonal_rows(i64 noundef %n, i64 noundef %m, ptr noundef captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp63 = icmp sgt i64 %m, 0
  br i1 %cmp63, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp656 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.064 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc32, %for.cond.cleanup3 ]
  %cmp261.not = icmp eq i64 %i.064, 0
  br i1 %cmp261.not, label %for.cond.cleanup3, label %for.cond5.preheader.lr.ph

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %mul = mul nsw i64 %i.064, %n
  %0 = getelementptr double, ptr %a, i64 %mul
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup16
  %k.062 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc29, %for.cond.cleanup16 ]
  br i1 %cmp656, label %for.body8.lr.ph, label %for.cond.cleanup16

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %mul9 = mul nuw nsw i64 %k.062, %n
  %1 = getelementptr double, ptr %a, i64 %mul9
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup16, %for.cond1.preheader
  %inc32 = add nuw nsw i64 %i.064, 1
  %exitcond67.not = icmp eq i64 %inc32, %m
  br i1 %exitcond67.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !109

for.body17.lr.ph:                                 ; preds = %for.body8
  %2 = fmul double %6, 0xBF50000000000000
  %mul18 = mul nuw nsw i64 %k.062, %n
  %3 = getelementptr double, ptr %a, i64 %mul18
  br label %for.body17

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %j.058 = phi i64 [ 0, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %sum.057 = phi double [ 0.000000e+00, %for.body8.lr.ph ], [ %6, %for.body8 ]
  %arrayidx = getelementptr double, ptr %0, i64 %j.058
  %4 = load double, ptr %arrayidx, align 8, !tbaa !8
  %arrayidx11 = getelementptr double, ptr %1, i64 %j.058
  %5 = load double, ptr %arrayidx11, align 8, !tbaa !8
  %6 = tail call double @llvm.fmuladd.f64(double %4, double %5, double %sum.057)
  %inc = add nuw nsw i64 %j.058, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.body17.lr.ph, label %for.body8, !llvm.loop !110

for.cond.cleanup16:                               ; preds = %for.body17, %for.cond5.preheader
  %inc29 = add nuw nsw i64 %k.062, 1
  %exitcond66.not = icmp eq i64 %inc29, %i.064
  br i1 %exitcond66.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !111

for.body17:                                       ; preds = %for.body17.lr.ph, %for.body17
  %j13.060 = phi i64 [ 0, %for.body17.lr.ph ], [ %inc26, %for.body17 ]
  %arrayidx20 = getelementptr double, ptr %3, i64 %j13.060
  %7 = load double, ptr %arrayidx20, align 8, !tbaa !8
  %arrayidx24 = getelementptr double, ptr %0, i64 %j13.060
  %8 = load double, ptr %arrayidx24, align 8, !tbaa !8
  %9 = tail call double @llvm.fmuladd.f64(double %2, double %7, double %8)
  store double %9, ptr %arrayidx24, align 8, !tbaa !8
  %inc26 = add nuw nsw i64 %j13.060, 1
  %exitcond65.not = icmp eq i64 %inc26, %n
  br i1 %exitcond65.not, label %for.cond.cleanup16, label %for.body17, !llvm.loop !112
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @unrolled_sums(i64 noundef %n, i64 noundef %m, ptr noundef readonly captures(none) %x, ptr noundef readonly captures(none) %c, ptr noundef captures(none) %out) local_unnamed_addr #0 {
entry:
  %cmp209 = icmp sgt i64 %n, 0
  br i1 %cmp209, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp2207 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.0210 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc128, %for.cond.cleanup3 ]
  br i1 %cmp2207, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %mul = mul nuw nsw i64 %i.0210, %m
  %0 = getelementptr float, ptr %out, i64 %mul
  %arrayidx7.idx = mul nuw nsw i64 %i.0210, 40
  %arrayidx7 = getelementptr inbounds nuw i8, ptr %x, i64 %arrayidx7.idx
  %arrayidx18 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 4
  %arrayidx30 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 8
  %arrayidx42 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 12
  %arrayidx54 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 16
  %arrayidx66 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 20
  %arrayidx78 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 24
  %arrayidx90 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 28
  %arrayidx102 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 32
  %arrayidx114 = getelementptr inbounds nuw i8, ptr %arrayidx7, i64 36
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc128 = add nuw nsw i64 %i.0210, 1
  %exitcond211.not = icmp eq i64 %inc128, %n
  br i1 %exitcond211.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !113

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.0208 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr float, ptr %0, i64 %j.0208
  %1 = load float, ptr %arrayidx, align 4, !tbaa !28
  %2 = load float, ptr %arrayidx7, align 4, !tbaa !28
  %.idx = mul nuw nsw i64 %j.0208, 40
  %3 = getelementptr inbounds nuw i8, ptr %c, i64 %.idx
  %arrayidx10 = getelementptr inbounds nuw i8, ptr %3, i64 36
  %4 = load float, ptr %arrayidx10, align 4, !tbaa !28
  %sub11 = fsub float %2, %4
  %5 = tail call float @llvm.fmuladd.f32(float %sub11, float %2, float %1)
  %6 = load float, ptr %arrayidx18, align 4, !tbaa !28
  %arrayidx22 = getelementptr inbounds nuw i8, ptr %3, i64 32
  %7 = load float, ptr %arrayidx22, align 4, !tbaa !28
  %sub23 = fsub float %6, %7
  %8 = tail call float @llvm.fmuladd.f32(float %sub23, float %6, float %5)
  %9 = load float, ptr %arrayidx30, align 4, !tbaa !28
  %arrayidx34 = getelementptr inbounds nuw i8, ptr %3, i64 28
  %10 = load float, ptr %arrayidx34, align 4, !tbaa !28
  %sub35 = fsub float %9, %10
  %11 = tail call float @llvm.fmuladd.f32(float %sub35, float %9, float %8)
  %12 = load float, ptr %arrayidx42, align 4, !tbaa !28
  %arrayidx46 = getelementptr inbounds nuw i8, ptr %3, i64 24
  %13 = load float, ptr %arrayidx46, align 4, !tbaa !28
  %sub47 = fsub float %12, %13
  %14 = tail call float @llvm.fmuladd.f32(float %sub47, float %12, float %11)
  %15 = load float, ptr %arrayidx54, align 4, !tbaa !28
  %arrayidx58 = getelementptr inbounds nuw i8, ptr %3, i64 20
  %16 = load float, ptr %arrayidx58, align 4, !tbaa !28
  %sub59 = fsub float %15, %16
  %17 = tail call float @llvm.fmuladd.f32(float %sub59, float %15, float %14)
  %18 = load float, ptr %arrayidx66, align 4, !tbaa !28
  %arrayidx70 = getelementptr inbounds nuw i8, ptr %3, i64 16
  %19 = load float, ptr %arrayidx70, align 4, !tbaa !28
  %sub71 = fsub float %18, %19
  %20 = tail call float @llvm.fmuladd.f32(float %sub71, float %18, float %17)
  %21 = load float, ptr %arrayidx78, align 4, !tbaa !28
  %arrayidx82 = getelementptr inbounds nuw i8, ptr %3, i64 12
  %22 = load float, ptr %arrayidx82, align 4, !tbaa !28
  %sub83 = fsub float %21, %22
  %23 = tail call float @llvm.fmuladd.f32(float %sub83, float %21, float %20)
  %24 = load float, ptr %arrayidx90, align 4, !tbaa !28
  %arrayidx94 = getelementptr inbounds nuw i8, ptr %3, i64 8
  %25 = load float, ptr %arrayidx94, align 4, !tbaa !28
  %sub95 = fsub float %24, %25
  %26 = tail call float @llvm.fmuladd.f32(float %sub95, float %24, float %23)
  %27 = load float, ptr %arrayidx102, align 4, !tbaa !28
  %arrayidx106 = getelementptr inbounds nuw i8, ptr %3, i64 4
  %28 = load float, ptr %arrayidx106, align 4, !tbaa !28
  %sub107 = fsub float %27, %28
  %29 = tail call float @llvm.fmuladd.f32(float %sub107, float %27, float %26)
  %30 = load float, ptr %arrayidx114, align 4, !tbaa !28
  %31 = load float, ptr %3, align 4, !tbaa !28
  %sub119 = fsub float %30, %31
  %32 = tail call float @llvm.fmuladd.f32(float %sub119, float %30, float %29)
  %div = fmul float %32, 5.000000e-01
  store float %div, ptr %arrayidx, align 4, !tbaa !28
  %inc = add nuw nsw i64 %j.0208, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !114
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.usub.sat.i64(i64, i64) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.smin.i64(i64, i64) #2

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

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
!8 = !{!9, !9, i64 0}
!9 = !{!"double", !6, i64 0}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
!12 = distinct !{!12, !11}
!13 = distinct !{!13, !11}
!14 = distinct !{!14, !11}
!15 = distinct !{!15, !11}
!16 = distinct !{!16, !11}
!17 = distinct !{!17, !11}
!18 = distinct !{!18, !11}
!19 = distinct !{!19, !11}
!20 = distinct !{!20, !11}
!21 = distinct !{!21, !11}
!22 = distinct !{!22, !11}
!23 = distinct !{!23, !11}
!24 = distinct !{!24, !11}
!25 = distinct !{!25, !11}
!26 = distinct !{!26, !11}
!27 = distinct !{!27, !11}
!28 = !{!29, !29, i64 0}
!29 = !{!"float", !6, i64 0}
!30 = distinct !{!30, !11}
!31 = distinct !{!31, !11}
!32 = distinct !{!32, !11}
!33 = distinct !{!33, !11}
!34 = distinct !{!34, !11}
!35 = distinct !{!35, !11}
!36 = distinct !{!36, !11}
!37 = distinct !{!37, !11}
!38 = distinct !{!38, !11}
!39 = distinct !{!39, !11}
!40 = distinct !{!40, !11}
!41 = distinct !{!41, !11}
!42 = distinct !{!42, !11}
!43 = distinct !{!43, !11}
!44 = distinct !{!44, !11}
!45 = distinct !{!45, !11}
!46 = distinct !{!46, !11}
!47 = distinct !{!47, !11}
!48 = distinct !{!48, !11}
!49 = distinct !{!49, !11}
!50 = !{!51, !51, i64 0}
!51 = !{!"long", !6, i64 0}
!52 = distinct !{!52, !11}
!53 = distinct !{!53, !11}
!54 = distinct !{!54, !11}
!55 = distinct !{!55, !11}
!56 = distinct !{!56, !11}
!57 = distinct !{!57, !11}
!58 = distinct !{!58, !11}
!59 = !{!60, !60, i64 0}
!60 = !{!"short", !6, i64 0}
!61 = distinct !{!61, !11}
!62 = distinct !{!62, !11}
!63 = distinct !{!63, !11}
!64 = distinct !{!64, !11}
!65 = distinct !{!65, !11}
!66 = distinct !{!66, !11}
!67 = distinct !{!67, !11}
!68 = distinct !{!68, !11}
!69 = distinct !{!69, !11}
!70 = distinct !{!70, !11}
!71 = distinct !{!71, !11}
!72 = distinct !{!72, !11}
!73 = distinct !{!73, !11}
!74 = distinct !{!74, !11}
!75 = distinct !{!75, !11}
!76 = distinct !{!76, !11}
!77 = distinct !{!77, !11}
!78 = distinct !{!78, !11}
!79 = distinct !{!79, !11}
!80 = distinct !{!80, !11}
!81 = distinct !{!81, !11}
!82 = distinct !{!82, !11}
!83 = distinct !{!83, !11}
!84 = distinct !{!84, !11}
!85 = distinct !{!85, !11}
!86 = distinct !{!86, !11}
!87 = distinct !{!87, !11}
!88 = distinct !{!88, !11}
!89 = distinct !{!89, !11}
!90 = distinct !{!90, !11}
!91 = distinct !{!91, !11}
!92 = distinct !{!92, !11}
!93 = distinct !{!93, !11}
!94 = distinct !{!94, !11}
!95 = distinct !{!95, !11}
!96 = distinct !{!96, !11}
!97 = distinct !{!97, !11}
!98 = distinct !{!98, !11}
!99 = distinct !{!99, !11}
!100 = distinct !{!100, !11}
!101 = distinct !{!101, !11}
!102 = distinct !{!102, !11}
!103 = distinct !{!103, !11}
!104 = distinct !{!104, !11}
!105 = distinct !{!105, !11}
!106 = distinct !{!106, !11}
!107 = distinct !{!107, !11}
!108 = distinct !{!108, !11}
!109 = distinct !{!109, !11}
!110 = distinct !{!110, !11}
!111 = distinct !{!111, !11}
!112 = distinct !{!112, !11}
!113 = distinct !{!113, !11}
!114 = distinct !{!114, !11}
