; ModuleID = 'families.c'
source_filename = "families.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @contraction(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef readonly captures(none) %3, ptr noundef captures(none) %4) local_unnamed_addr #0 {
  %6 = icmp sgt i64 %0, 0
  br i1 %6, label %7, label %15

7:                                                ; preds = %5
  %8 = icmp sgt i64 %1, 0
  br label %9

9:                                                ; preds = %7, %22
  %10 = phi i64 [ 0, %7 ], [ %23, %22 ]
  br i1 %8, label %11, label %22

11:                                               ; preds = %9
  %12 = mul nuw nsw i64 %10, %1
  %13 = getelementptr double, ptr %2, i64 %12
  %14 = getelementptr double, ptr %4, i64 %12
  br label %16

15:                                               ; preds = %22, %5
  ret void

16:                                               ; preds = %11, %25
  %17 = phi i64 [ 0, %11 ], [ %26, %25 ]
  %18 = mul nuw nsw i64 %17, %1
  %19 = getelementptr double, ptr %3, i64 %18
  %20 = getelementptr double, ptr %14, i64 %17
  %21 = load double, ptr %20, align 8, !tbaa !8
  br label %28

22:                                               ; preds = %25, %9
  %23 = add nuw nsw i64 %10, 1
  %24 = icmp eq i64 %23, %0
  br i1 %24, label %15, label %9, !llvm.loop !10

25:                                               ; preds = %28
  %26 = add nuw nsw i64 %17, 1
  %27 = icmp eq i64 %26, %1
  br i1 %27, label %22, label %16, !llvm.loop !12

28:                                               ; preds = %16, %28
  %29 = phi double [ %21, %16 ], [ %35, %28 ]
  %30 = phi i64 [ 0, %16 ], [ %36, %28 ]
  %31 = getelementptr double, ptr %13, i64 %30
  %32 = load double, ptr %31, align 8, !tbaa !8
  %33 = getelementptr double, ptr %19, i64 %30
  %34 = load double, ptr %33, align 8, !tbaa !8
  %35 = tail call double @llvm.fmuladd.f64(double %32, double %34, double %29)
  store double %35, ptr %20, align 8, !tbaa !8
  %36 = add nuw nsw i64 %30, 1
  %37 = icmp eq i64 %36, %1
  br i1 %37, label %25, label %28, !llvm.loop !13
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @elimination(i64 noundef %0, i64 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %1, 0
  br i1 %4, label %8, label %7

5:                                                ; preds = %24, %8
  %6 = icmp eq i64 %10, %1
  br i1 %6, label %7, label %8, !llvm.loop !14

7:                                                ; preds = %5, %3
  ret void

8:                                                ; preds = %3, %5
  %9 = phi i64 [ %10, %5 ], [ 0, %3 ]
  %10 = add nuw nsw i64 %9, 1
  %11 = icmp slt i64 %10, %1
  br i1 %11, label %12, label %5

12:                                               ; preds = %8
  %13 = mul nuw nsw i64 %9, %1
  %14 = getelementptr double, ptr %2, i64 %13
  %15 = getelementptr double, ptr %14, i64 %9
  br label %16

16:                                               ; preds = %12, %24
  %17 = phi i64 [ %10, %12 ], [ %25, %24 ]
  %18 = load double, ptr %15, align 8, !tbaa !8
  %19 = mul nuw nsw i64 %17, %1
  %20 = getelementptr double, ptr %2, i64 %19
  %21 = getelementptr double, ptr %20, i64 %9
  %22 = load double, ptr %21, align 8, !tbaa !8
  %23 = fdiv double %22, %18
  store double %23, ptr %21, align 8, !tbaa !8
  br label %27

24:                                               ; preds = %27
  %25 = add nuw nsw i64 %17, 1
  %26 = icmp eq i64 %25, %1
  br i1 %26, label %5, label %16, !llvm.loop !15

27:                                               ; preds = %16, %27
  %28 = phi i64 [ %10, %16 ], [ %36, %27 ]
  %29 = load double, ptr %21, align 8, !tbaa !8
  %30 = getelementptr double, ptr %14, i64 %28
  %31 = load double, ptr %30, align 8, !tbaa !8
  %32 = getelementptr double, ptr %20, i64 %28
  %33 = load double, ptr %32, align 8, !tbaa !8
  %34 = fneg double %29
  %35 = tail call double @llvm.fmuladd.f64(double %34, double %31, double %33)
  store double %35, ptr %32, align 8, !tbaa !8
  %36 = add nuw nsw i64 %28, 1
  %37 = icmp eq i64 %36, %1
  br i1 %37, label %24, label %27, !llvm.loop !16
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @copied_stencil(i64 noundef %0, i64 noundef %1, ptr noalias noundef captures(none) %2, ptr noalias noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %15

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 2
  %8 = getelementptr i8, ptr %2, i64 8
  %9 = getelementptr i8, ptr %3, i64 8
  %10 = shl i64 %1, 3
  %11 = add i64 %10, -16
  %12 = add nsw i64 %1, -2
  br label %13

13:                                               ; preds = %6, %29
  %14 = phi i64 [ 0, %6 ], [ %30, %29 ]
  br i1 %7, label %17, label %29

15:                                               ; preds = %29, %4
  ret void

16:                                               ; preds = %17
  tail call void @llvm.memcpy.p0.p0.i64(ptr align 8 %8, ptr align 8 %9, i64 %11, i1 false), !tbaa !8
  br label %29

17:                                               ; preds = %13, %17
  %18 = phi i64 [ %22, %17 ], [ 1, %13 ]
  %19 = getelementptr double, ptr %2, i64 %18
  %20 = getelementptr i8, ptr %19, i64 -8
  %21 = load double, ptr %20, align 8, !tbaa !8
  %22 = add nuw nsw i64 %18, 1
  %23 = getelementptr inbounds nuw double, ptr %2, i64 %22
  %24 = load double, ptr %23, align 8, !tbaa !8
  %25 = fadd double %21, %24
  %26 = fmul double %25, 5.000000e-01
  %27 = getelementptr inbounds nuw double, ptr %3, i64 %18
  store double %26, ptr %27, align 8, !tbaa !8
  %28 = icmp eq i64 %18, %12
  br i1 %28, label %16, label %17, !llvm.loop !17

29:                                               ; preds = %13, %16
  %30 = add nuw nsw i64 %14, 1
  %31 = icmp eq i64 %30, %0
  br i1 %31, label %15, label %13, !llvm.loop !18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @sweep(i64 noundef %0, i64 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %1, 1
  br i1 %4, label %5, label %22

5:                                                ; preds = %3
  %6 = icmp sgt i64 %0, 1
  %7 = shl i64 %0, 3
  %8 = shl i64 %0, 3
  %9 = getelementptr i8, ptr %2, i64 %7
  br label %10

10:                                               ; preds = %5, %23
  %11 = phi i64 [ 0, %5 ], [ %26, %23 ]
  %12 = phi i64 [ 1, %5 ], [ %24, %23 ]
  br i1 %6, label %13, label %23

13:                                               ; preds = %10
  %14 = mul i64 %8, %11
  %15 = getelementptr i8, ptr %9, i64 %14
  %16 = add nsw i64 %12, -1
  %17 = mul nsw i64 %16, %0
  %18 = getelementptr double, ptr %2, i64 %17
  %19 = mul nuw nsw i64 %12, %0
  %20 = getelementptr double, ptr %2, i64 %19
  %21 = load double, ptr %15, align 8
  br label %27

22:                                               ; preds = %23, %3
  ret void

23:                                               ; preds = %27, %10
  %24 = add nuw nsw i64 %12, 1
  %25 = icmp eq i64 %24, %1
  %26 = add i64 %11, 1
  br i1 %25, label %22, label %10, !llvm.loop !19

27:                                               ; preds = %13, %27
  %28 = phi double [ %21, %13 ], [ %34, %27 ]
  %29 = phi i64 [ 1, %13 ], [ %35, %27 ]
  %30 = getelementptr double, ptr %18, i64 %29
  %31 = load double, ptr %30, align 8, !tbaa !8
  %32 = getelementptr double, ptr %20, i64 %29
  %33 = fadd double %31, %28
  %34 = fmul double %33, 5.000000e-01
  store double %34, ptr %32, align 8, !tbaa !8
  %35 = add nuw nsw i64 %29, 1
  %36 = icmp eq i64 %35, %0
  br i1 %36, label %23, label %27, !llvm.loop !20
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @closure(i64 noundef %0, i64 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %0, 0
  br i1 %4, label %5, label %9

5:                                                ; preds = %3, %15
  %6 = phi i64 [ %16, %15 ], [ 0, %3 ]
  %7 = mul nuw nsw i64 %6, %0
  %8 = getelementptr i32, ptr %2, i64 %7
  br label %10

9:                                                ; preds = %15, %3
  ret void

10:                                               ; preds = %5, %18
  %11 = phi i64 [ 0, %5 ], [ %19, %18 ]
  %12 = mul nuw nsw i64 %11, %0
  %13 = getelementptr i32, ptr %2, i64 %12
  %14 = getelementptr i32, ptr %13, i64 %6
  br label %21

15:                                               ; preds = %18
  %16 = add nuw nsw i64 %6, 1
  %17 = icmp eq i64 %16, %0
  br i1 %17, label %9, label %5, !llvm.loop !21

18:                                               ; preds = %32
  %19 = add nuw nsw i64 %11, 1
  %20 = icmp eq i64 %19, %0
  br i1 %20, label %15, label %10, !llvm.loop !22

21:                                               ; preds = %10, %32
  %22 = phi i64 [ 0, %10 ], [ %33, %32 ]
  %23 = load i32, ptr %14, align 4, !tbaa !4
  %24 = getelementptr i32, ptr %8, i64 %22
  %25 = load i32, ptr %24, align 4, !tbaa !4
  %26 = sub nsw i32 %23, %25
  %27 = getelementptr i32, ptr %13, i64 %22
  %28 = load i32, ptr %27, align 4, !tbaa !4
  %29 = icmp slt i32 %26, %28
  br i1 %29, label %30, label %32

30:                                               ; preds = %21
  %31 = and i32 %25, %23
  store i32 %31, ptr %27, align 4, !tbaa !4
  br label %32

32:                                               ; preds = %21, %30
  %33 = add nuw nsw i64 %22, 1
  %34 = icmp eq i64 %33, %0
  br i1 %34, label %18, label %21, !llvm.loop !23
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @intervals(i64 noundef %0, i64 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %1, 1
  br i1 %4, label %5, label %11

5:                                                ; preds = %3, %21
  %6 = phi i64 [ %8, %21 ], [ %1, %3 ]
  %7 = phi i64 [ %22, %21 ], [ 1, %3 ]
  %8 = add i64 %6, -1
  %9 = getelementptr double, ptr %2, i64 %7
  %10 = icmp sgt i64 %1, %7
  br i1 %10, label %12, label %21

11:                                               ; preds = %21, %3
  ret void

12:                                               ; preds = %5, %24
  %13 = phi i64 [ %26, %24 ], [ %7, %5 ]
  %14 = phi i64 [ %25, %24 ], [ 0, %5 ]
  %15 = mul nuw nsw i64 %14, %1
  %16 = getelementptr double, ptr %2, i64 %15
  %17 = getelementptr double, ptr %9, i64 %14
  %18 = getelementptr double, ptr %16, i64 %14
  %19 = getelementptr double, ptr %18, i64 %7
  %20 = load double, ptr %19, align 8, !tbaa !8
  br label %28

21:                                               ; preds = %24, %5
  %22 = add nuw nsw i64 %7, 1
  %23 = icmp eq i64 %22, %1
  br i1 %23, label %11, label %5, !llvm.loop !24

24:                                               ; preds = %28
  %25 = add nuw nsw i64 %14, 1
  %26 = add nuw i64 %13, 1
  %27 = icmp eq i64 %25, %8
  br i1 %27, label %21, label %12, !llvm.loop !25

28:                                               ; preds = %12, %28
  %29 = phi i64 [ %14, %12 ], [ %33, %28 ]
  %30 = phi double [ %20, %12 ], [ %38, %28 ]
  %31 = getelementptr double, ptr %16, i64 %29
  %32 = load double, ptr %31, align 8, !tbaa !8
  %33 = add nuw nsw i64 %29, 1
  %34 = mul nuw nsw i64 %33, %1
  %35 = getelementptr double, ptr %17, i64 %34
  %36 = load double, ptr %35, align 8, !tbaa !8
  %37 = fdiv double %32, %36
  %38 = fadd double %30, %37
  store double %38, ptr %19, align 8, !tbaa !8
  %39 = icmp eq i64 %33, %13
  br i1 %39, label %24, label %28, !llvm.loop !26
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @transposition(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef writeonly captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %14

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 0
  br label %8

8:                                                ; preds = %6, %15
  %9 = phi i64 [ 0, %6 ], [ %16, %15 ]
  %10 = getelementptr float, ptr %3, i64 %9
  br i1 %7, label %11, label %15

11:                                               ; preds = %8
  %12 = mul nuw nsw i64 %9, %1
  %13 = getelementptr float, ptr %2, i64 %12
  br label %18

14:                                               ; preds = %15, %4
  ret void

15:                                               ; preds = %18, %8
  %16 = add nuw nsw i64 %9, 1
  %17 = icmp eq i64 %16, %0
  br i1 %17, label %14, label %8, !llvm.loop !27

18:                                               ; preds = %11, %18
  %19 = phi i64 [ 0, %11 ], [ %24, %18 ]
  %20 = getelementptr float, ptr %13, i64 %19
  %21 = load float, ptr %20, align 4, !tbaa !28
  %22 = mul nuw nsw i64 %19, %0
  %23 = getelementptr float, ptr %10, i64 %22
  store float %21, ptr %23, align 4, !tbaa !28
  %24 = add nuw nsw i64 %19, 1
  %25 = icmp eq i64 %24, %1
  br i1 %25, label %15, label %18, !llvm.loop !30
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @two_passes(i64 noundef %0, i64 noundef %1, ptr noalias noundef captures(none) %2, ptr noalias noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %31

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 0
  br label %8

8:                                                ; preds = %6, %14
  %9 = phi i64 [ 0, %6 ], [ %15, %14 ]
  br i1 %7, label %10, label %14

10:                                               ; preds = %8
  %11 = mul nuw nsw i64 %9, %1
  br label %17

12:                                               ; preds = %14
  %13 = icmp sgt i64 %1, 0
  br label %27

14:                                               ; preds = %17, %8
  %15 = add nuw nsw i64 %9, 1
  %16 = icmp eq i64 %15, %0
  br i1 %16, label %12, label %8, !llvm.loop !31

17:                                               ; preds = %10, %17
  %18 = phi i64 [ 0, %10 ], [ %25, %17 ]
  %19 = add nuw nsw i64 %18, %11
  %20 = getelementptr inbounds nuw double, ptr %2, i64 %19
  %21 = load double, ptr %20, align 8, !tbaa !8
  %22 = getelementptr inbounds nuw double, ptr %3, i64 %19
  %23 = load double, ptr %22, align 8, !tbaa !8
  %24 = fadd double %21, %23
  store double %24, ptr %22, align 8, !tbaa !8
  %25 = add nuw nsw i64 %18, 1
  %26 = icmp eq i64 %25, %1
  br i1 %26, label %14, label %17, !llvm.loop !32

27:                                               ; preds = %12, %32
  %28 = phi i64 [ 0, %12 ], [ %33, %32 ]
  br i1 %13, label %29, label %32

29:                                               ; preds = %27
  %30 = mul nuw nsw i64 %28, %1
  br label %35

31:                                               ; preds = %32, %4
  ret void

32:                                               ; preds = %35, %27
  %33 = add nuw nsw i64 %28, 1
  %34 = icmp eq i64 %33, %0
  br i1 %34, label %31, label %27, !llvm.loop !33

35:                                               ; preds = %29, %35
  %36 = phi i64 [ 0, %29 ], [ %43, %35 ]
  %37 = add nuw nsw i64 %36, %30
  %38 = getelementptr inbounds nuw double, ptr %3, i64 %37
  %39 = load double, ptr %38, align 8, !tbaa !8
  %40 = getelementptr inbounds nuw double, ptr %2, i64 %37
  %41 = load double, ptr %40, align 8, !tbaa !8
  %42 = fmul double %39, %41
  store double %42, ptr %40, align 8, !tbaa !8
  %43 = add nuw nsw i64 %36, 1
  %44 = icmp eq i64 %43, %1
  br i1 %44, label %32, label %35, !llvm.loop !34
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @column_shares(i64 noundef %0, i64 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %1, 0
  br i1 %4, label %5, label %10

5:                                                ; preds = %3
  %6 = icmp sgt i64 %0, 0
  br label %7

7:                                                ; preds = %5, %20
  %8 = phi i64 [ 0, %5 ], [ %21, %20 ]
  %9 = getelementptr double, ptr %2, i64 %8
  br i1 %6, label %11, label %20

10:                                               ; preds = %20, %3
  ret void

11:                                               ; preds = %7, %11
  %12 = phi i64 [ %18, %11 ], [ 0, %7 ]
  %13 = phi double [ %17, %11 ], [ 0.000000e+00, %7 ]
  %14 = mul nuw nsw i64 %12, %1
  %15 = getelementptr double, ptr %9, i64 %14
  %16 = load double, ptr %15, align 8, !tbaa !8
  %17 = fadd double %13, %16
  %18 = add nuw nsw i64 %12, 1
  %19 = icmp eq i64 %18, %0
  br i1 %19, label %23, label %11, !llvm.loop !35

20:                                               ; preds = %23, %7
  %21 = add nuw nsw i64 %8, 1
  %22 = icmp eq i64 %21, %1
  br i1 %22, label %10, label %7, !llvm.loop !36

23:                                               ; preds = %11, %23
  %24 = phi i64 [ %29, %23 ], [ 0, %11 ]
  %25 = mul nuw nsw i64 %24, %1
  %26 = getelementptr double, ptr %9, i64 %25
  %27 = load double, ptr %26, align 8, !tbaa !8
  %28 = fdiv double %27, %17
  store double %28, ptr %26, align 8, !tbaa !8
  %29 = add nuw nsw i64 %24, 1
  %30 = icmp eq i64 %29, %0
  br i1 %30, label %20, label %23, !llvm.loop !37
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @streaming(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef writeonly captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %12

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 0
  br label %8

8:                                                ; preds = %6, %13
  %9 = phi i64 [ 0, %6 ], [ %14, %13 ]
  br i1 %7, label %10, label %13

10:                                               ; preds = %8
  %11 = mul nuw nsw i64 %9, %1
  br label %16

12:                                               ; preds = %13, %4
  ret void

13:                                               ; preds = %16, %8
  %14 = add nuw nsw i64 %9, 1
  %15 = icmp eq i64 %14, %0
  br i1 %15, label %12, label %8, !llvm.loop !38

16:                                               ; preds = %10, %16
  %17 = phi i64 [ 0, %10 ], [ %23, %16 ]
  %18 = add nuw nsw i64 %17, %11
  %19 = getelementptr inbounds nuw float, ptr %2, i64 %18
  %20 = load float, ptr %19, align 4, !tbaa !28
  %21 = fmul float %20, 2.000000e+00
  %22 = getelementptr inbounds nuw float, ptr %3, i64 %18
  store float %21, ptr %22, align 4, !tbaa !28
  %23 = add nuw nsw i64 %17, 1
  %24 = icmp eq i64 %23, %1
  br i1 %24, label %13, label %16, !llvm.loop !39
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @tiny_products(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef readonly captures(none) %3, ptr noalias noundef captures(none) %4) local_unnamed_addr #0 {
  %6 = icmp sgt i64 %1, 0
  br i1 %6, label %7, label %11

7:                                                ; preds = %5, %17
  %8 = phi i64 [ %18, %17 ], [ 0, %5 ]
  %9 = getelementptr inbounds nuw [4 x float], ptr %3, i64 %8
  %10 = getelementptr inbounds nuw [4 x float], ptr %4, i64 %8
  br label %12

11:                                               ; preds = %17, %5
  ret void

12:                                               ; preds = %7, %20
  %13 = phi i64 [ 0, %7 ], [ %21, %20 ]
  %14 = getelementptr inbounds nuw [4 x float], ptr %2, i64 %13
  %15 = getelementptr inbounds nuw float, ptr %10, i64 %13
  %16 = load float, ptr %15, align 4, !tbaa !28
  br label %23

17:                                               ; preds = %20
  %18 = add nuw nsw i64 %8, 1
  %19 = icmp eq i64 %18, %1
  br i1 %19, label %11, label %7, !llvm.loop !40

20:                                               ; preds = %23
  store float %30, ptr %15, align 4, !tbaa !28
  %21 = add nuw nsw i64 %13, 1
  %22 = icmp eq i64 %21, 4
  br i1 %22, label %17, label %12, !llvm.loop !41

23:                                               ; preds = %12, %23
  %24 = phi i64 [ 0, %12 ], [ %31, %23 ]
  %25 = phi float [ %16, %12 ], [ %30, %23 ]
  %26 = getelementptr inbounds nuw float, ptr %14, i64 %24
  %27 = load float, ptr %26, align 4, !tbaa !28
  %28 = getelementptr inbounds nuw float, ptr %9, i64 %24
  %29 = load float, ptr %28, align 4, !tbaa !28
  %30 = tail call float @llvm.fmuladd.f32(float %27, float %29, float %25)
  %31 = add nuw nsw i64 %24, 1
  %32 = icmp eq i64 %31, 4
  br i1 %32, label %20, label %23, !llvm.loop !42
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @normal_product(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef readonly captures(none) %3, ptr noundef captures(none) %4, ptr noundef captures(none) %5) local_unnamed_addr #0 {
  %7 = icmp sgt i64 %1, 0
  br i1 %7, label %8, label %17

8:                                                ; preds = %6
  %9 = icmp sgt i64 %0, 0
  br label %10

10:                                               ; preds = %8, %32
  %11 = phi i64 [ 0, %8 ], [ %33, %32 ]
  br i1 %9, label %12, label %32

12:                                               ; preds = %10
  %13 = mul nuw nsw i64 %11, %0
  %14 = getelementptr double, ptr %2, i64 %13
  %15 = getelementptr inbounds nuw double, ptr %4, i64 %11
  %16 = load double, ptr %15, align 8, !tbaa !8
  br label %22

17:                                               ; preds = %32, %6
  ret void

18:                                               ; preds = %22
  %19 = mul nuw nsw i64 %11, %0
  %20 = getelementptr double, ptr %2, i64 %19
  %21 = getelementptr inbounds nuw double, ptr %4, i64 %11
  br label %35

22:                                               ; preds = %12, %22
  %23 = phi double [ %16, %12 ], [ %29, %22 ]
  %24 = phi i64 [ 0, %12 ], [ %30, %22 ]
  %25 = getelementptr double, ptr %14, i64 %24
  %26 = load double, ptr %25, align 8, !tbaa !8
  %27 = getelementptr inbounds nuw double, ptr %3, i64 %24
  %28 = load double, ptr %27, align 8, !tbaa !8
  %29 = tail call double @llvm.fmuladd.f64(double %26, double %28, double %23)
  store double %29, ptr %15, align 8, !tbaa !8
  %30 = add nuw nsw i64 %24, 1
  %31 = icmp eq i64 %30, %0
  br i1 %31, label %18, label %22, !llvm.loop !43

32:                                               ; preds = %35, %10
  %33 = add nuw nsw i64 %11, 1
  %34 = icmp eq i64 %33, %1
  br i1 %34, label %17, label %10, !llvm.loop !44

35:                                               ; preds = %18, %35
  %36 = phi i64 [ 0, %18 ], [ %43, %35 ]
  %37 = getelementptr double, ptr %20, i64 %36
  %38 = load double, ptr %37, align 8, !tbaa !8
  %39 = load double, ptr %21, align 8, !tbaa !8
  %40 = getelementptr inbounds nuw double, ptr %5, i64 %36
  %41 = load double, ptr %40, align 8, !tbaa !8
  %42 = tail call double @llvm.fmuladd.f64(double %38, double %39, double %41)
  store double %42, ptr %40, align 8, !tbaa !8
  %43 = add nuw nsw i64 %36, 1
  %44 = icmp eq i64 %43, %0
  br i1 %44, label %32, label %35, !llvm.loop !45
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @column_sums(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %14

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 0
  br label %8

8:                                                ; preds = %6, %15
  %9 = phi i64 [ 0, %6 ], [ %16, %15 ]
  %10 = getelementptr float, ptr %2, i64 %9
  br i1 %7, label %11, label %15

11:                                               ; preds = %8
  %12 = getelementptr inbounds nuw float, ptr %3, i64 %9
  %13 = load float, ptr %12, align 4, !tbaa !28
  br label %18

14:                                               ; preds = %15, %4
  ret void

15:                                               ; preds = %18, %8
  %16 = add nuw nsw i64 %9, 1
  %17 = icmp eq i64 %16, %0
  br i1 %17, label %14, label %8, !llvm.loop !46

18:                                               ; preds = %11, %18
  %19 = phi float [ %13, %11 ], [ %24, %18 ]
  %20 = phi i64 [ 0, %11 ], [ %25, %18 ]
  %21 = mul nuw nsw i64 %20, %0
  %22 = getelementptr float, ptr %10, i64 %21
  %23 = load float, ptr %22, align 4, !tbaa !28
  %24 = fadd float %23, %19
  store float %24, ptr %12, align 4, !tbaa !28
  %25 = add nuw nsw i64 %20, 1
  %26 = icmp eq i64 %25, %1
  br i1 %26, label %15, label %18, !llvm.loop !47
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @substitution(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %1, 0
  br i1 %5, label %6, label %18

6:                                                ; preds = %4
  %7 = add nuw i64 %1, 1
  br label %8

8:                                                ; preds = %6, %19
  %9 = phi i64 [ 0, %6 ], [ %26, %19 ]
  %10 = icmp eq i64 %9, 0
  br i1 %10, label %11, label %13

11:                                               ; preds = %8
  %12 = load double, ptr %3, align 8, !tbaa !8
  br label %19

13:                                               ; preds = %8
  %14 = mul nuw nsw i64 %9, %1
  %15 = getelementptr double, ptr %2, i64 %14
  %16 = getelementptr inbounds nuw double, ptr %3, i64 %9
  %17 = load double, ptr %16, align 8, !tbaa !8
  br label %28

18:                                               ; preds = %19, %4
  ret void

19:                                               ; preds = %28, %11
  %20 = phi double [ %12, %11 ], [ %36, %28 ]
  %21 = mul i64 %9, %7
  %22 = getelementptr inbounds double, ptr %2, i64 %21
  %23 = load double, ptr %22, align 8, !tbaa !8
  %24 = getelementptr inbounds nuw double, ptr %3, i64 %9
  %25 = fdiv double %20, %23
  store double %25, ptr %24, align 8, !tbaa !8
  %26 = add nuw nsw i64 %9, 1
  %27 = icmp eq i64 %26, %1
  br i1 %27, label %18, label %8, !llvm.loop !48

28:                                               ; preds = %13, %28
  %29 = phi double [ %17, %13 ], [ %36, %28 ]
  %30 = phi i64 [ 0, %13 ], [ %37, %28 ]
  %31 = getelementptr double, ptr %15, i64 %30
  %32 = load double, ptr %31, align 8, !tbaa !8
  %33 = getelementptr inbounds nuw double, ptr %3, i64 %30
  %34 = load double, ptr %33, align 8, !tbaa !8
  %35 = fneg double %32
  %36 = tail call double @llvm.fmuladd.f64(double %35, double %34, double %29)
  store double %36, ptr %16, align 8, !tbaa !8
  %37 = add nuw nsw i64 %30, 1
  %38 = icmp eq i64 %37, %9
  br i1 %38, label %19, label %28, !llvm.loop !49
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @integer_sums(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %12

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 0
  br label %8

8:                                                ; preds = %18, %6
  %9 = phi i64 [ 0, %6 ], [ %19, %18 ]
  %10 = mul nsw i64 %9, %1
  %11 = getelementptr inbounds nuw i64, ptr %3, i64 %9
  br label %13

12:                                               ; preds = %18, %4
  ret void

13:                                               ; preds = %8, %22
  %14 = phi i64 [ 0, %8 ], [ %23, %22 ]
  %15 = getelementptr i32, ptr %2, i64 %14
  br i1 %7, label %16, label %22

16:                                               ; preds = %13
  %17 = load i64, ptr %11, align 8, !tbaa !50
  br label %25

18:                                               ; preds = %22
  %19 = add nuw nsw i64 %9, 1
  %20 = icmp eq i64 %19, %0
  br i1 %20, label %12, label %8, !llvm.loop !52

21:                                               ; preds = %25
  store i64 %33, ptr %11, align 8, !tbaa !50
  br label %22

22:                                               ; preds = %21, %13
  %23 = add nuw nsw i64 %14, 1
  %24 = icmp eq i64 %23, %0
  br i1 %24, label %18, label %13, !llvm.loop !53

25:                                               ; preds = %16, %25
  %26 = phi i64 [ %17, %16 ], [ %33, %25 ]
  %27 = phi i64 [ 0, %16 ], [ %34, %25 ]
  %28 = add nuw nsw i64 %27, %10
  %29 = mul nuw nsw i64 %28, %0
  %30 = getelementptr i32, ptr %15, i64 %29
  %31 = load i32, ptr %30, align 4, !tbaa !4
  %32 = sext i32 %31 to i64
  %33 = add nsw i64 %26, %32
  %34 = add nuw nsw i64 %27, 1
  %35 = icmp eq i64 %34, %1
  br i1 %35, label %21, label %25, !llvm.loop !54
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @rounded_sums(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %0, 0
  br i1 %5, label %6, label %12

6:                                                ; preds = %4
  %7 = icmp sgt i64 %1, 0
  br label %8

8:                                                ; preds = %18, %6
  %9 = phi i64 [ 0, %6 ], [ %19, %18 ]
  %10 = mul nsw i64 %9, %1
  %11 = getelementptr inbounds nuw i64, ptr %3, i64 %9
  br label %13

12:                                               ; preds = %18, %4
  ret void

13:                                               ; preds = %8, %22
  %14 = phi i64 [ 0, %8 ], [ %23, %22 ]
  %15 = getelementptr float, ptr %2, i64 %14
  br i1 %7, label %16, label %22

16:                                               ; preds = %13
  %17 = load i64, ptr %11, align 8, !tbaa !50
  br label %25

18:                                               ; preds = %22
  %19 = add nuw nsw i64 %9, 1
  %20 = icmp eq i64 %19, %0
  br i1 %20, label %12, label %8, !llvm.loop !55

21:                                               ; preds = %25
  store i64 %34, ptr %11, align 8, !tbaa !50
  br label %22

22:                                               ; preds = %21, %13
  %23 = add nuw nsw i64 %14, 1
  %24 = icmp eq i64 %23, %0
  br i1 %24, label %18, label %13, !llvm.loop !56

25:                                               ; preds = %16, %25
  %26 = phi i64 [ %17, %16 ], [ %34, %25 ]
  %27 = phi i64 [ 0, %16 ], [ %35, %25 ]
  %28 = add nuw nsw i64 %27, %10
  %29 = mul nuw nsw i64 %28, %0
  %30 = getelementptr float, ptr %15, i64 %29
  %31 = load float, ptr %30, align 4, !tbaa !28
  %32 = sitofp i64 %26 to float
  %33 = fadd float %31, %32
  %34 = fptosi float %33 to i64
  %35 = add nuw nsw i64 %27, 1
  %36 = icmp eq i64 %35, %1
  br i1 %36, label %21, label %25, !llvm.loop !57
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @narrow_transposition(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef writeonly captures(none) %3) local_unnamed_addr #0 {
  %5 = icmp sgt i64 %1, 0
  br i1 %5, label %6, label %11

6:                                                ; preds = %4, %12
  %7 = phi i64 [ %13, %12 ], [ 0, %4 ]
  %8 = getelementptr i16, ptr %3, i64 %7
  %9 = mul nuw nsw i64 %7, %1
  %10 = getelementptr i16, ptr %2, i64 %9
  br label %15

11:                                               ; preds = %12, %4
  ret void

12:                                               ; preds = %15
  %13 = add nuw nsw i64 %7, 1
  %14 = icmp eq i64 %13, %1
  br i1 %14, label %11, label %6, !llvm.loop !58

15:                                               ; preds = %6, %15
  %16 = phi i64 [ 0, %6 ], [ %21, %15 ]
  %17 = getelementptr i16, ptr %10, i64 %16
  %18 = load i16, ptr %17, align 2, !tbaa !59
  %19 = mul nuw nsw i64 %16, %1
  %20 = getelementptr i16, ptr %8, i64 %19
  store i16 %18, ptr %20, align 2, !tbaa !59
  %21 = add nuw nsw i64 %16, 1
  %22 = icmp eq i64 %21, %1
  br i1 %22, label %12, label %15, !llvm.loop !61
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @narrow_filter(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef readonly captures(none) %3, ptr noundef captures(none) %4) local_unnamed_addr #0 {
  %6 = icmp sgt i64 %0, 0
  br i1 %6, label %7, label %15

7:                                                ; preds = %5
  %8 = icmp sgt i64 %1, 0
  br label %9

9:                                                ; preds = %7, %17
  %10 = phi i64 [ 0, %7 ], [ %18, %17 ]
  br i1 %8, label %11, label %17

11:                                               ; preds = %9
  %12 = getelementptr inbounds nuw i16, ptr %2, i64 %10
  %13 = getelementptr inbounds nuw i32, ptr %4, i64 %10
  %14 = load i32, ptr %13, align 4, !tbaa !4
  br label %20

15:                                               ; preds = %17, %5
  ret void

16:                                               ; preds = %20
  store i32 %30, ptr %13, align 4, !tbaa !4
  br label %17

17:                                               ; preds = %16, %9
  %18 = add nuw nsw i64 %10, 1
  %19 = icmp eq i64 %18, %0
  br i1 %19, label %15, label %9, !llvm.loop !62

20:                                               ; preds = %11, %20
  %21 = phi i32 [ %14, %11 ], [ %30, %20 ]
  %22 = phi i64 [ 0, %11 ], [ %31, %20 ]
  %23 = getelementptr inbounds nuw i16, ptr %3, i64 %22
  %24 = load i16, ptr %23, align 2, !tbaa !59
  %25 = sext i16 %24 to i32
  %26 = getelementptr inbounds nuw i16, ptr %12, i64 %22
  %27 = load i16, ptr %26, align 2, !tbaa !59
  %28 = sext i16 %27 to i32
  %29 = mul nsw i32 %28, %25
  %30 = add i32 %29, %21
  %31 = add nuw nsw i64 %22, 1
  %32 = icmp eq i64 %31, %1
  br i1 %32, label %16, label %20, !llvm.loop !63
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @conditional_sums(i64 noundef %0, i64 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef captures(none) %3, ptr noundef captures(none) %4) local_unnamed_addr #0 {
  %6 = icmp sgt i64 %0, 0
  br i1 %6, label %7, label %15

7:                                                ; preds = %5
  %8 = icmp sgt i64 %1, 0
  br label %9

9:                                                ; preds = %7, %16
  %10 = phi i64 [ 0, %7 ], [ %17, %16 ]
  %11 = getelementptr float, ptr %2, i64 %10
  br i1 %8, label %12, label %16

12:                                               ; preds = %9
  %13 = getelementptr inbounds nuw float, ptr %3, i64 %10
  %14 = getelementptr inbounds nuw i32, ptr %4, i64 %10
  br label %19

15:                                               ; preds = %16, %5
  ret void

16:                                               ; preds = %30, %9
  %17 = add nuw nsw i64 %10, 1
  %18 = icmp eq i64 %17, %0
  br i1 %18, label %15, label %9, !llvm.loop !64

19:                                               ; preds = %12, %30
  %20 = phi i64 [ 0, %12 ], [ %31, %30 ]
  %21 = mul nuw nsw i64 %20, %0
  %22 = getelementptr float, ptr %11, i64 %21
  %23 = load float, ptr %22, align 4, !tbaa !28
  %24 = fcmp ogt float %23, 1.500000e+00
  br i1 %24, label %25, label %30

25:                                               ; preds = %19
  %26 = load float, ptr %13, align 4, !tbaa !28
  %27 = fadd float %23, %26
  store float %27, ptr %13, align 4, !tbaa !28
  %28 = load i32, ptr %14, align 4, !tbaa !4
  %29 = add nsw i32 %28, 1
  store i32 %29, ptr %14, align 4, !tbaa !4
  br label %30

30:                                               ; preds = %19, %25
  %31 = add nuw nsw i64 %20, 1
  %32 = icmp eq i64 %31, %1
  br i1 %32, label %16, label %19, !llvm.loop !65
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @transposition_in_place(i64 noundef %0, i64 noundef %1, ptr noundef captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %1, 0
  br i1 %4, label %5, label %12

5:                                                ; preds = %3, %13
  %6 = phi i64 [ %14, %13 ], [ 0, %3 ]
  %7 = getelementptr double, ptr %2, i64 %6
  %8 = icmp eq i64 %6, 0
  br i1 %8, label %13, label %9

9:                                                ; preds = %5
  %10 = mul nuw nsw i64 %6, %1
  %11 = getelementptr double, ptr %2, i64 %10
  br label %16

12:                                               ; preds = %13, %3
  ret void

13:                                               ; preds = %16, %5
  %14 = add nuw nsw i64 %6, 1
  %15 = icmp eq i64 %14, %1
  br i1 %15, label %12, label %5, !llvm.loop !66

16:                                               ; preds = %9, %16
  %17 = phi i64 [ 0, %9 ], [ %23, %16 ]
  %18 = getelementptr double, ptr %11, i64 %17
  %19 = load double, ptr %18, align 8, !tbaa !8
  %20 = mul nuw nsw i64 %17, %1
  %21 = getelementptr double, ptr %7, i64 %20
  %22 = load double, ptr %21, align 8, !tbaa !8
  store double %22, ptr %18, align 8, !tbaa !8
  store double %19, ptr %21, align 8, !tbaa !8
  %23 = add nuw nsw i64 %17, 1
  %24 = icmp eq i64 %23, %6
  br i1 %24, label %13, label %16, !llvm.loop !67
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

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
