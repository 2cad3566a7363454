; ModuleID = 'matmul.c'
source_filename = "matmul.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @matmul(i32 noundef %m, i32 noundef %n, i32 noundef %p, ptr noundef readonly captures(none) %A, ptr noundef readonly captures(none) %B, ptr noundef writeonly captures(none) %C) local_unnamed_addr #0 {
entry:
  %cmp42 = icmp sgt i32 %m, 0
  br i1 %cmp42, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp240 = icmp sgt i32 %n, 0
  %cmp637 = icmp sgt i32 %p, 0
  %0 = zext i32 %n to i64
  %wide.trip.count59 = zext nneg i32 %m to i64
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
  br i1 %exitcond60.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !8

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %s.0.lcssa = phi double [ 0.000000e+00, %for.cond5.preheader ], [ %8, %for.body8 ]
  %gep64 = getelementptr inbounds nuw double, ptr %invariant.gep63, i64 %indvars.iv48
  store double %s.0.lcssa, ptr %gep64, align 8, !tbaa !10
  %indvars.iv.next49 = add nuw nsw i64 %indvars.iv48, 1
  %exitcond53.not = icmp eq i64 %indvars.iv.next49, %0
  br i1 %exitcond53.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !12

for.body8:                                        ; preds = %for.body8.preheader, %for.body8
  %indvars.iv = phi i64 [ 0, %for.body8.preheader ], [ %indvars.iv.next, %for.body8 ]
  %s.038 = phi double [ 0.000000e+00, %for.body8.preheader ], [ %8, %for.body8 ]
  %gep = getelementptr inbounds nuw double, ptr %invariant.gep, i64 %indvars.iv
  %5 = load double, ptr %gep, align 8, !tbaa !10
  %6 = mul nuw nsw i64 %indvars.iv, %0
  %gep62 = getelementptr inbounds nuw double, ptr %invariant.gep61, i64 %6
  %7 = load double, ptr %gep62, align 8, !tbaa !10
  %8 = tail call double @llvm.fmuladd.f64(double %5, double %7, double %s.038)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !13
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
