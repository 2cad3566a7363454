; ModuleID = 'ir/objects.c'
source_filename = "ir/objects.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind uwtable
define dso_local void @lanes(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef writeonly captures(none) %y, ptr noundef readonly captures(none) %x, ptr noundef readonly captures(none) %w) local_unnamed_addr #0 {
entry:
  %cmp87 = icmp sgt i32 %n, 0
  br i1 %cmp87, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp285 = icmp sgt i32 %m, 0
  %cmp1082 = icmp sgt i32 %p, 0
  %0 = zext i32 %p to i64
  %1 = zext i32 %m to i64
  %2 = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv116 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next117, %for.cond.cleanup3 ]
  br i1 %cmp285, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.cond.cleanup39, %for.cond1.preheader
  %indvars.iv.next117 = add nuw nsw i64 %indvars.iv116, 4
  %cmp = icmp samesign ult i64 %indvars.iv.next117, %2
  br i1 %cmp, label %for.cond1.preheader, label %for.cond.cleanup, !llvm.loop !9

for.body4:                                        ; preds = %for.cond1.preheader, %for.cond.cleanup39
  %indvars.iv110 = phi i64 [ %indvars.iv.next111, %for.cond.cleanup39 ], [ 0, %for.cond1.preheader ]
  %3 = tail call ptr @llvm.stacksave.p0()
  %vla79 = alloca [4 x i32], align 16
  br label %for.body8

for.cond9.preheader:                              ; preds = %for.body8
  br i1 %cmp1082, label %for.cond14.preheader.lr.ph, label %for.cond37.preheader

for.cond14.preheader.lr.ph:                       ; preds = %for.cond9.preheader
  %4 = mul nuw nsw i64 %indvars.iv110, %0
  %invariant.gep119 = getelementptr inbounds nuw i32, ptr %w, i64 %4
  br label %for.cond14.preheader

for.body8:                                        ; preds = %for.body4, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body4 ], [ %indvars.iv.next, %for.body8 ]
  %5 = add nuw nsw i64 %indvars.iv, %indvars.iv110
  %arrayidx = getelementptr inbounds nuw i32, ptr %vla79, i64 %indvars.iv
  %6 = trunc nuw i64 %5 to i32
  store i32 %6, ptr %arrayidx, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 4
  br i1 %exitcond.not, label %for.cond9.preheader, label %for.body8, !llvm.loop !11

for.cond37.preheader:                             ; preds = %for.cond.cleanup16, %for.cond9.preheader
  %invariant.gep121 = getelementptr inbounds nuw i32, ptr %y, i64 %indvars.iv110
  br label %for.body40

for.cond14.preheader:                             ; preds = %for.cond14.preheader.lr.ph, %for.cond.cleanup16
  %indvars.iv98 = phi i64 [ 0, %for.cond14.preheader.lr.ph ], [ %indvars.iv.next99, %for.cond.cleanup16 ]
  %gep120 = getelementptr inbounds nuw i32, ptr %invariant.gep119, i64 %indvars.iv98
  %7 = load i32, ptr %gep120, align 4, !tbaa !5
  %invariant.gep = getelementptr inbounds nuw i32, ptr %x, i64 %indvars.iv98
  br label %for.body17

for.cond.cleanup16:                               ; preds = %for.body17
  %indvars.iv.next99 = add nuw nsw i64 %indvars.iv98, 1
  %exitcond102.not = icmp eq i64 %indvars.iv.next99, %0
  br i1 %exitcond102.not, label %for.cond37.preheader, label %for.cond14.preheader, !llvm.loop !12

for.body17:                                       ; preds = %for.cond14.preheader, %for.body17
  %indvars.iv91 = phi i64 [ 0, %for.cond14.preheader ], [ %indvars.iv.next92, %for.body17 ]
  %8 = add nuw nsw i64 %indvars.iv91, %indvars.iv116
  %9 = mul nuw nsw i64 %8, %0
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %9
  %10 = load i32, ptr %gep, align 4, !tbaa !5
  %mul26 = mul i32 %7, %10
  %arrayidx28 = getelementptr inbounds nuw i32, ptr %vla79, i64 %indvars.iv91
  %11 = load i32, ptr %arrayidx28, align 4, !tbaa !5
  %add29 = add i32 %11, %mul26
  store i32 %add29, ptr %arrayidx28, align 4, !tbaa !5
  %indvars.iv.next92 = add nuw nsw i64 %indvars.iv91, 1
  %exitcond97.not = icmp eq i64 %indvars.iv.next92, 4
  br i1 %exitcond97.not, label %for.cond.cleanup16, label %for.body17, !llvm.loop !13

for.cond.cleanup39:                               ; preds = %for.body40
  call void @llvm.stackrestore.p0(ptr %3)
  %indvars.iv.next111 = add nuw nsw i64 %indvars.iv110, 1
  %exitcond115.not = icmp eq i64 %indvars.iv.next111, %1
  br i1 %exitcond115.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !14

for.body40:                                       ; preds = %for.cond37.preheader, %for.body40
  %indvars.iv103 = phi i64 [ 0, %for.cond37.preheader ], [ %indvars.iv.next104, %for.body40 ]
  %arrayidx42 = getelementptr inbounds nuw i32, ptr %vla79, i64 %indvars.iv103
  %12 = load i32, ptr %arrayidx42, align 4, !tbaa !5
  %13 = add nuw nsw i64 %indvars.iv103, %indvars.iv116
  %14 = mul nuw nsw i64 %13, %1
  %gep122 = getelementptr inbounds nuw i32, ptr %invariant.gep121, i64 %14
  store i32 %12, ptr %gep122, align 4, !tbaa !5
  %indvars.iv.next104 = add nuw nsw i64 %indvars.iv103, 1
  %exitcond109.not = icmp eq i64 %indvars.iv.next104, 4
  br i1 %exitcond109.not, label %for.cond.cleanup39, label %for.body40, !llvm.loop !15
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare ptr @llvm.stacksave.p0() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.stackrestore.p0(ptr) #2

; Function Attrs: nofree nounwind uwtable
define dso_local i32 @left_early(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef writeonly captures(none) %y, ptr noundef readonly captures(none) %x) local_unnamed_addr #3 {
entry:
  %sum = alloca [3 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %sum) #8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(12) %sum, i8 0, i64 12, i1 false)
  %cmp44 = icmp sgt i32 %n, 0
  br i1 %cmp44, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %arrayidx16 = getelementptr inbounds nuw i8, ptr %sum, i64 4
  %arrayidx17 = getelementptr inbounds nuw i8, ptr %sum, i64 8
  %0 = sext i32 %m to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %cleanup
  %indvars.iv50 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next51, %cleanup ]
  %invariant.gep = getelementptr i32, ptr %x, i64 %indvars.iv50
  br label %for.body4

for.cond.cleanup.loopexit:                        ; preds = %cleanup
  %1 = add i32 %6, %3
  br label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %add27 = phi i32 [ 7, %entry ], [ %1, %for.cond.cleanup.loopexit ]
  call void @llvm.lifetime.end.p0(ptr nonnull %sum) #8
  ret i32 %add27

for.body4:                                        ; preds = %for.cond1.preheader, %for.inc
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next, %for.inc ]
  %2 = mul nsw i64 %indvars.iv, %0
  %gep = getelementptr i32, ptr %invariant.gep, i64 %2
  %3 = load i32, ptr %gep, align 4, !tbaa !5
  %rem = urem i32 %3, 5
  %cmp5 = icmp eq i32 %rem, %p
  br i1 %cmp5, label %cleanup, label %if.end

if.end:                                           ; preds = %for.body4
  %rem6 = urem i32 %3, 61
  %cmp7 = icmp eq i32 %rem6, %p
  br i1 %cmp7, label %if.then8, label %if.end9

if.then8:                                         ; preds = %if.end
  tail call void @abort() #9
  unreachable

if.end9:                                          ; preds = %if.end
  %and = and i32 %3, 1
  %tobool.not = icmp eq i32 %and, 0
  br i1 %tobool.not, label %for.inc, label %if.then10

if.then10:                                        ; preds = %if.end9
  %arrayidx12 = getelementptr inbounds nuw i32, ptr %sum, i64 %indvars.iv
  %4 = load i32, ptr %arrayidx12, align 4, !tbaa !5
  %add13 = add i32 %4, %3
  store i32 %add13, ptr %arrayidx12, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %if.end9, %if.then10
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 3
  br i1 %exitcond.not, label %cleanup, label %for.body4, !llvm.loop !16

cleanup:                                          ; preds = %for.body4, %for.inc
  %5 = load i32, ptr %sum, align 4, !tbaa !5
  %6 = load i32, ptr %arrayidx16, align 4, !tbaa !5
  %7 = load i32, ptr %arrayidx17, align 4, !tbaa !5
  %mul18 = mul i32 %7, %6
  %sub = add i32 %5, %3
  %add19 = sub i32 %sub, %mul18
  %arrayidx21 = getelementptr inbounds nuw i32, ptr %y, i64 %indvars.iv50
  store i32 %add19, ptr %arrayidx21, align 4, !tbaa !5
  %indvars.iv.next51 = add nuw nsw i64 %indvars.iv50, 1
  %exitcond53.not = icmp eq i64 %indvars.iv.next51, %wide.trip.count
  br i1 %exitcond53.not, label %for.cond.cleanup.loopexit, label %for.cond1.preheader, !llvm.loop !17
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #4

; Function Attrs: cold nofree noreturn nounwind
declare void @abort() local_unnamed_addr #5

; Function Attrs: nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @kept(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) initializes((0, 8)) %y, ptr noundef readonly captures(none) %x) local_unnamed_addr #6 {
entry:
  %sum = alloca [3 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %sum) #8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(12) %sum, i8 0, i64 12, i1 false)
  store ptr %sum, ptr %y, align 8, !tbaa !18
  %cmp29 = icmp sgt i32 %n, 0
  br i1 %cmp29, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %idxprom9 = sext i32 %p to i64
  %arrayidx10 = getelementptr inbounds ptr, ptr %y, i64 %idxprom9
  %0 = load ptr, ptr %arrayidx10, align 8, !tbaa !18
  %arrayidx11 = getelementptr inbounds nuw i8, ptr %0, i64 4
  %1 = sext i32 %m to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv34 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next35, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr i32, ptr %x, i64 %indvars.iv34
  br label %for.body4

for.cond.cleanup.loopexit:                        ; preds = %for.cond.cleanup3
  %arrayidx16.phi.trans.insert = getelementptr inbounds nuw i8, ptr %sum, i64 4
  %.pre = load i32, ptr %arrayidx16.phi.trans.insert, align 4, !tbaa !5
  br label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit, %entry
  %2 = phi i32 [ %.pre, %for.cond.cleanup.loopexit ], [ 0, %entry ]
  store ptr null, ptr %y, align 8, !tbaa !18
  %arrayidx17 = getelementptr inbounds nuw i8, ptr %y, i64 8
  %3 = load ptr, ptr %arrayidx17, align 8, !tbaa !18
  store i32 %2, ptr %3, align 4, !tbaa !5
  call void @llvm.lifetime.end.p0(ptr nonnull %sum) #8
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %4 = trunc nuw nsw i64 %indvars.iv34 to i32
  store i32 %4, ptr %arrayidx11, align 4, !tbaa !5
  %indvars.iv.next35 = add nuw nsw i64 %indvars.iv34, 1
  %exitcond37.not = icmp eq i64 %indvars.iv.next35, %wide.trip.count
  br i1 %exitcond37.not, label %for.cond.cleanup.loopexit, label %for.cond1.preheader, !llvm.loop !21

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next, %for.body4 ]
  %5 = mul nsw i64 %indvars.iv, %1
  %gep = getelementptr i32, ptr %invariant.gep, i64 %5
  %6 = load i32, ptr %gep, align 4, !tbaa !5
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %sum, i64 %indvars.iv
  %7 = load i32, ptr %arrayidx7, align 4, !tbaa !5
  %add8 = add i32 %7, %6
  store i32 %add8, ptr %arrayidx7, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 3
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !22
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @adjacent(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef writeonly captures(none) %y, ptr noundef readonly captures(none) %x) local_unnamed_addr #7 {
entry:
  %sum = alloca [4 x i32], align 16
  %cmp41 = icmp sgt i32 %n, 0
  br i1 %cmp41, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %cmp239 = icmp sgt i32 %m, 0
  %arrayidx18 = getelementptr inbounds nuw i8, ptr %sum, i64 4
  %arrayidx20 = getelementptr inbounds nuw i8, ptr %sum, i64 8
  %arrayidx21 = getelementptr inbounds nuw i8, ptr %sum, i64 12
  %0 = zext i32 %m to i64
  %wide.trip.count54 = zext nneg i32 %n to i64
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup3
  %indvars.iv50 = phi i64 [ 0, %for.body.lr.ph ], [ %indvars.iv.next51, %for.cond.cleanup3 ]
  call void @llvm.lifetime.start.p0(ptr nonnull %sum) #8
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 16 dereferenceable(16) %sum, i8 0, i64 16, i1 false)
  br i1 %cmp239, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.body
  %1 = mul nuw nsw i64 %indvars.iv50, %0
  br label %for.cond5.preheader

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %indvars.iv45 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next46, %for.cond.cleanup7 ]
  %2 = add nuw nsw i64 %indvars.iv45, %1
  %mul9 = shl i64 %2, 2
  %3 = and i64 %mul9, 4294967292
  %invariant.gep = getelementptr inbounds nuw i32, ptr %x, i64 %3
  br label %for.body8

for.cond.cleanup3.loopexit:                       ; preds = %for.cond.cleanup7
  %.pre = load i32, ptr %sum, align 16, !tbaa !5
  %.pre56 = load i32, ptr %arrayidx18, align 4, !tbaa !5
  %.pre57 = load i32, ptr %arrayidx20, align 8, !tbaa !5
  %.pre58 = load i32, ptr %arrayidx21, align 4, !tbaa !5
  %4 = mul i32 %.pre56, %.pre
  %5 = mul i32 %.pre58, %.pre57
  %6 = add i32 %5, %4
  br label %for.cond.cleanup3

for.cond.cleanup3:                                ; preds = %for.cond.cleanup3.loopexit, %for.body
  %add23 = phi i32 [ %6, %for.cond.cleanup3.loopexit ], [ 0, %for.body ]
  %arrayidx25 = getelementptr inbounds nuw i32, ptr %y, i64 %indvars.iv50
  store i32 %add23, ptr %arrayidx25, align 4, !tbaa !5
  call void @llvm.lifetime.end.p0(ptr nonnull %sum) #8
  %indvars.iv.next51 = add nuw nsw i64 %indvars.iv50, 1
  %exitcond55.not = icmp eq i64 %indvars.iv.next51, %wide.trip.count54
  br i1 %exitcond55.not, label %for.cond.cleanup, label %for.body, !llvm.loop !23

for.cond.cleanup7:                                ; preds = %for.body8
  %indvars.iv.next46 = add nuw nsw i64 %indvars.iv45, 1
  %exitcond49.not = icmp eq i64 %indvars.iv.next46, %0
  br i1 %exitcond49.not, label %for.cond.cleanup3.loopexit, label %for.cond5.preheader, !llvm.loop !24

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %indvars.iv = phi i64 [ 0, %for.cond5.preheader ], [ %indvars.iv.next, %for.body8 ]
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %indvars.iv
  %7 = load i32, ptr %gep, align 4, !tbaa !5
  %arrayidx12 = getelementptr inbounds nuw i32, ptr %sum, i64 %indvars.iv
  %8 = load i32, ptr %arrayidx12, align 4, !tbaa !5
  %add13 = add i32 %8, %7
  store i32 %add13, ptr %arrayidx12, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, 4
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !25
}

attributes #0 = { nofree norecurse nosync nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #3 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #5 = { cold nofree noreturn nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind }
attributes #9 = { noreturn nounwind }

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
!18 = !{!19, !19, i64 0}
!19 = !{!"p1 int", !20, i64 0}
!20 = !{!"any pointer", !7, i64 0}
!21 = distinct !{!21, !10}
!22 = distinct !{!22, !10}
!23 = distinct !{!23, !10}
!24 = distinct !{!24, !10}
!25 = distinct !{!25, !10}
