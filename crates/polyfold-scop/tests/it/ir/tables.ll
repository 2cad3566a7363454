; ModuleID = 'ir/tables.c'
source_filename = "ir/tables.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.vector = type { ptr, ptr, ptr }
%struct.bytes = type { ptr, ptr, ptr }

@.str = private unnamed_addr constant [1 x i8] zeroinitializer, align 1

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_product(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b, ptr noundef readonly captures(none) %c) local_unnamed_addr #0 {
entry:
  %cmp50 = icmp sgt i64 %n, 0
  br i1 %cmp50, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp248 = icmp sgt i64 %m, 0
  %cmp646 = icmp sgt i64 %p, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.051 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc17, %for.cond.cleanup3 ]
  br i1 %cmp248, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %add.ptr = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i.051
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr, i64 8
  %add.ptr11 = getelementptr inbounds nuw %struct.vector, ptr %c, i64 %i.051
  %end.i37 = getelementptr inbounds nuw i8, ptr %add.ptr11, i64 8
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.049 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc14, %for.cond.cleanup7 ]
  br i1 %cmp646, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %0 = load ptr, ptr %end.i, align 8, !tbaa !9
  %1 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %0 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %1 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc17 = add nuw nsw i64 %i.051, 1
  %exitcond54.not = icmp eq i64 %inc17, %n
  br i1 %exitcond54.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !14

for.cond.cleanup7:                                ; preds = %at.exit45, %for.cond5.preheader
  %inc14 = add nuw nsw i64 %j.049, 1
  %exitcond53.not = icmp eq i64 %inc14, %m
  br i1 %exitcond53.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !16

for.body8:                                        ; preds = %for.body8.lr.ph, %at.exit45
  %k.047 = phi i64 [ 0, %for.body8.lr.ph ], [ %inc, %at.exit45 ]
  %exitcond.not = icmp eq i64 %k.047, %sub.ptr.div.i
  br i1 %exitcond.not, label %if.then.i, label %at.exit

if.then.i:                                        ; preds = %for.body8
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body8
  %add.ptr9 = getelementptr inbounds nuw %struct.vector, ptr %b, i64 %k.047
  %end.i28 = getelementptr inbounds nuw i8, ptr %add.ptr9, i64 8
  %2 = load ptr, ptr %end.i28, align 8, !tbaa !9
  %3 = load ptr, ptr %add.ptr9, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i29 = ptrtoint ptr %2 to i64
  %sub.ptr.rhs.cast.i30 = ptrtoint ptr %3 to i64
  %sub.ptr.sub.i31 = sub i64 %sub.ptr.lhs.cast.i29, %sub.ptr.rhs.cast.i30
  %sub.ptr.div.i32 = ashr exact i64 %sub.ptr.sub.i31, 2
  %cmp.not.i33 = icmp ult i64 %j.049, %sub.ptr.div.i32
  br i1 %cmp.not.i33, label %at.exit36, label %if.then.i34

if.then.i34:                                      ; preds = %at.exit
  tail call void @abort() #8
  unreachable

at.exit36:                                        ; preds = %at.exit
  %4 = load ptr, ptr %end.i37, align 8, !tbaa !9
  %5 = load ptr, ptr %add.ptr11, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i38 = ptrtoint ptr %4 to i64
  %sub.ptr.rhs.cast.i39 = ptrtoint ptr %5 to i64
  %sub.ptr.sub.i40 = sub i64 %sub.ptr.lhs.cast.i38, %sub.ptr.rhs.cast.i39
  %sub.ptr.div.i41 = ashr exact i64 %sub.ptr.sub.i40, 2
  %cmp.not.i42 = icmp ult i64 %j.049, %sub.ptr.div.i41
  br i1 %cmp.not.i42, label %at.exit45, label %if.then.i43

if.then.i43:                                      ; preds = %at.exit36
  tail call void @abort() #8
  unreachable

at.exit45:                                        ; preds = %at.exit36
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %1, i64 %k.047
  %6 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %add.ptr.i35 = getelementptr inbounds nuw i32, ptr %3, i64 %j.049
  %7 = load i32, ptr %add.ptr.i35, align 4, !tbaa !5
  %mul = mul i32 %7, %6
  %add.ptr.i44 = getelementptr inbounds nuw i32, ptr %5, i64 %j.049
  %8 = load i32, ptr %add.ptr.i44, align 4, !tbaa !5
  %add = add i32 %8, %mul
  store i32 %add, ptr %add.ptr.i44, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.047, 1
  %exitcond52.not = icmp eq i64 %inc, %p
  br i1 %exitcond52.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !17
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_stencil(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp58 = icmp sgt i64 %m, 0
  br i1 %cmp58, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp256 = icmp sgt i64 %n, 2
  %0 = add nsw i64 %n, -2
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.059 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc15, %for.cond.cleanup3 ]
  br i1 %cmp256, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %at.exit55, %for.cond1.preheader
  %inc15 = add nuw nsw i64 %j.059, 1
  %exitcond60.not = icmp eq i64 %inc15, %m
  br i1 %exitcond60.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !18

for.body4:                                        ; preds = %for.cond1.preheader, %at.exit55
  %i.057 = phi i64 [ %inc, %at.exit55 ], [ 1, %for.cond1.preheader ]
  %add.ptr = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i.057
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr, i64 8
  %1 = load ptr, ptr %end.i, align 8, !tbaa !9
  %2 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %1 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %2 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.059, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body4
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body4
  %add.ptr6 = getelementptr inbounds nuw i8, ptr %add.ptr, i64 24
  %end.i29 = getelementptr inbounds nuw i8, ptr %add.ptr, i64 32
  %3 = load ptr, ptr %end.i29, align 8, !tbaa !9
  %4 = load ptr, ptr %add.ptr6, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i30 = ptrtoint ptr %3 to i64
  %sub.ptr.rhs.cast.i31 = ptrtoint ptr %4 to i64
  %sub.ptr.sub.i32 = sub i64 %sub.ptr.lhs.cast.i30, %sub.ptr.rhs.cast.i31
  %sub.ptr.div.i33 = ashr exact i64 %sub.ptr.sub.i32, 2
  %cmp.not.i34 = icmp ult i64 %j.059, %sub.ptr.div.i33
  br i1 %cmp.not.i34, label %at.exit37, label %if.then.i35

if.then.i35:                                      ; preds = %at.exit
  tail call void @abort() #8
  unreachable

at.exit37:                                        ; preds = %at.exit
  %add.ptr9 = getelementptr inbounds i8, ptr %add.ptr, i64 -24
  %end.i38 = getelementptr inbounds i8, ptr %add.ptr, i64 -16
  %5 = load ptr, ptr %end.i38, align 8, !tbaa !9
  %6 = load ptr, ptr %add.ptr9, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i39 = ptrtoint ptr %5 to i64
  %sub.ptr.rhs.cast.i40 = ptrtoint ptr %6 to i64
  %sub.ptr.sub.i41 = sub i64 %sub.ptr.lhs.cast.i39, %sub.ptr.rhs.cast.i40
  %sub.ptr.div.i42 = ashr exact i64 %sub.ptr.sub.i41, 2
  %cmp.not.i43 = icmp ult i64 %j.059, %sub.ptr.div.i42
  br i1 %cmp.not.i43, label %at.exit46, label %if.then.i44

if.then.i44:                                      ; preds = %at.exit37
  tail call void @abort() #8
  unreachable

at.exit46:                                        ; preds = %at.exit37
  %add.ptr12 = getelementptr inbounds nuw %struct.vector, ptr %b, i64 %i.057
  %end.i47 = getelementptr inbounds nuw i8, ptr %add.ptr12, i64 8
  %7 = load ptr, ptr %end.i47, align 8, !tbaa !9
  %8 = load ptr, ptr %add.ptr12, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i48 = ptrtoint ptr %7 to i64
  %sub.ptr.rhs.cast.i49 = ptrtoint ptr %8 to i64
  %sub.ptr.sub.i50 = sub i64 %sub.ptr.lhs.cast.i48, %sub.ptr.rhs.cast.i49
  %sub.ptr.div.i51 = ashr exact i64 %sub.ptr.sub.i50, 2
  %cmp.not.i52 = icmp ult i64 %j.059, %sub.ptr.div.i51
  br i1 %cmp.not.i52, label %at.exit55, label %if.then.i53

if.then.i53:                                      ; preds = %at.exit46
  tail call void @abort() #8
  unreachable

at.exit55:                                        ; preds = %at.exit46
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %2, i64 %j.059
  %9 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %add.ptr.i36 = getelementptr inbounds nuw i32, ptr %4, i64 %j.059
  %10 = load i32, ptr %add.ptr.i36, align 4, !tbaa !5
  %add = add i32 %10, %9
  %add.ptr.i45 = getelementptr inbounds nuw i32, ptr %6, i64 %j.059
  %11 = load i32, ptr %add.ptr.i45, align 4, !tbaa !5
  %add11 = add i32 %add, %11
  %add.ptr.i54 = getelementptr inbounds nuw i32, ptr %8, i64 %j.059
  store i32 %add11, ptr %add.ptr.i54, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.057, 1
  %exitcond.not = icmp eq i64 %i.057, %0
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !19
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_mirror(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp29 = icmp sgt i64 %m, 0
  br i1 %cmp29, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp227 = icmp sgt i64 %n, 0
  %0 = getelementptr %struct.vector, ptr %a, i64 %n
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.030 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc9, %for.cond.cleanup3 ]
  br i1 %cmp227, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %at.exit26, %for.cond1.preheader
  %inc9 = add nuw nsw i64 %j.030, 1
  %exitcond31.not = icmp eq i64 %inc9, %m
  br i1 %exitcond31.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !20

for.body4:                                        ; preds = %for.cond1.preheader, %at.exit26
  %i.028 = phi i64 [ %inc, %at.exit26 ], [ 0, %for.cond1.preheader ]
  %1 = xor i64 %i.028, -1
  %add.ptr = getelementptr %struct.vector, ptr %0, i64 %1
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr, i64 8
  %2 = load ptr, ptr %end.i, align 8, !tbaa !9
  %3 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %2 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %3 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.030, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body4
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body4
  %add.ptr6 = getelementptr inbounds nuw %struct.vector, ptr %b, i64 %i.028
  %end.i18 = getelementptr inbounds nuw i8, ptr %add.ptr6, i64 8
  %4 = load ptr, ptr %end.i18, align 8, !tbaa !9
  %5 = load ptr, ptr %add.ptr6, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i19 = ptrtoint ptr %4 to i64
  %sub.ptr.rhs.cast.i20 = ptrtoint ptr %5 to i64
  %sub.ptr.sub.i21 = sub i64 %sub.ptr.lhs.cast.i19, %sub.ptr.rhs.cast.i20
  %sub.ptr.div.i22 = ashr exact i64 %sub.ptr.sub.i21, 2
  %cmp.not.i23 = icmp ult i64 %j.030, %sub.ptr.div.i22
  br i1 %cmp.not.i23, label %at.exit26, label %if.then.i24

if.then.i24:                                      ; preds = %at.exit
  tail call void @abort() #8
  unreachable

at.exit26:                                        ; preds = %at.exit
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %3, i64 %j.030
  %6 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %add.ptr.i25 = getelementptr inbounds nuw i32, ptr %5, i64 %j.030
  %7 = load i32, ptr %add.ptr.i25, align 4, !tbaa !5
  %add = add i32 %7, %6
  store i32 %add, ptr %add.ptr.i25, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.028, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !21
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_window(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp.not41 = icmp sgt i64 %p, %n
  br i1 %cmp.not41, label %for.cond.cleanup, label %for.cond1.preheader.lr.ph

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp239 = icmp sgt i64 %m, 0
  %cmp637 = icmp sgt i64 %p, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.042 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc17, %for.cond.cleanup3 ]
  br i1 %cmp239, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %add.ptr = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i.042
  %add.ptr10 = getelementptr inbounds nuw %struct.vector, ptr %b, i64 %i.042
  %end.i28 = getelementptr inbounds nuw i8, ptr %add.ptr10, i64 8
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.040 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc14, %for.cond.cleanup7 ]
  br i1 %cmp637, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc17 = add nuw nsw i64 %i.042, 1
  %add = add nsw i64 %inc17, %p
  %cmp.not = icmp sgt i64 %add, %n
  br i1 %cmp.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !22

for.cond.cleanup7:                                ; preds = %at.exit36, %for.cond5.preheader
  %inc14 = add nuw nsw i64 %j.040, 1
  %exitcond43.not = icmp eq i64 %inc14, %m
  br i1 %exitcond43.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !23

for.body8:                                        ; preds = %for.cond5.preheader, %at.exit36
  %k.038 = phi i64 [ %inc, %at.exit36 ], [ 0, %for.cond5.preheader ]
  %add.ptr9 = getelementptr inbounds nuw %struct.vector, ptr %add.ptr, i64 %k.038
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr9, i64 8
  %0 = load ptr, ptr %end.i, align 8, !tbaa !9
  %1 = load ptr, ptr %add.ptr9, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %0 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %1 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.040, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body8
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body8
  %2 = load ptr, ptr %end.i28, align 8, !tbaa !9
  %3 = load ptr, ptr %add.ptr10, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i29 = ptrtoint ptr %2 to i64
  %sub.ptr.rhs.cast.i30 = ptrtoint ptr %3 to i64
  %sub.ptr.sub.i31 = sub i64 %sub.ptr.lhs.cast.i29, %sub.ptr.rhs.cast.i30
  %sub.ptr.div.i32 = ashr exact i64 %sub.ptr.sub.i31, 2
  %cmp.not.i33 = icmp ult i64 %j.040, %sub.ptr.div.i32
  br i1 %cmp.not.i33, label %at.exit36, label %if.then.i34

if.then.i34:                                      ; preds = %at.exit
  tail call void @abort() #8
  unreachable

at.exit36:                                        ; preds = %at.exit
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %1, i64 %j.040
  %4 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %add.ptr.i35 = getelementptr inbounds nuw i32, ptr %3, i64 %j.040
  %5 = load i32, ptr %add.ptr.i35, align 4, !tbaa !5
  %add12 = add i32 %5, %4
  store i32 %add12, ptr %add.ptr.i35, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.038, 1
  %exitcond.not = icmp eq i64 %inc, %p
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !24
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_in_turn(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp80 = icmp sgt i64 %p, 0
  br i1 %cmp80, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp274 = icmp sgt i64 %m, 0
  %cmp672 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup17
  %t.081 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc37, %for.cond.cleanup17 ]
  br i1 %cmp274, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup17

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %0 = trunc i64 %t.081 to i32
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup17, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %j.075 = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %inc11, %for.cond.cleanup7 ]
  br i1 %cmp672, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup7:                                ; preds = %at.exit, %for.cond5.preheader
  %inc11 = add nuw nsw i64 %j.075, 1
  %exitcond82.not = icmp eq i64 %inc11, %m
  br i1 %exitcond82.not, label %for.cond20.preheader, label %for.cond5.preheader, !llvm.loop !25

for.body8:                                        ; preds = %for.cond5.preheader, %at.exit
  %i.073 = phi i64 [ %inc, %at.exit ], [ 0, %for.cond5.preheader ]
  %add.ptr = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i.073
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr, i64 8
  %1 = load ptr, ptr %end.i, align 8, !tbaa !9
  %2 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %1 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %2 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.075, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body8
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body8
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %2, i64 %j.075
  %3 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %conv9 = add i32 %3, %0
  store i32 %conv9, ptr %add.ptr.i, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.073, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !26

for.cond20.preheader:                             ; preds = %for.cond.cleanup7, %for.cond.cleanup23
  %j13.079 = phi i64 [ %inc34, %for.cond.cleanup23 ], [ 0, %for.cond.cleanup7 ]
  br i1 %cmp672, label %for.body24, label %for.cond.cleanup23

for.cond.cleanup17:                               ; preds = %for.cond.cleanup23, %for.cond1.preheader
  %inc37 = add nuw nsw i64 %t.081, 1
  %exitcond85.not = icmp eq i64 %inc37, %p
  br i1 %exitcond85.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !27

for.cond.cleanup23:                               ; preds = %at.exit71, %for.cond20.preheader
  %inc34 = add nuw nsw i64 %j13.079, 1
  %exitcond84.not = icmp eq i64 %inc34, %m
  br i1 %exitcond84.not, label %for.cond.cleanup17, label %for.cond20.preheader, !llvm.loop !28

for.body24:                                       ; preds = %for.cond20.preheader, %at.exit71
  %i19.077 = phi i64 [ %inc31, %at.exit71 ], [ 0, %for.cond20.preheader ]
  %add.ptr25 = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i19.077
  %end.i54 = getelementptr inbounds nuw i8, ptr %add.ptr25, i64 8
  %4 = load ptr, ptr %end.i54, align 8, !tbaa !9
  %5 = load ptr, ptr %add.ptr25, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i55 = ptrtoint ptr %4 to i64
  %sub.ptr.rhs.cast.i56 = ptrtoint ptr %5 to i64
  %sub.ptr.sub.i57 = sub i64 %sub.ptr.lhs.cast.i55, %sub.ptr.rhs.cast.i56
  %sub.ptr.div.i58 = ashr exact i64 %sub.ptr.sub.i57, 2
  %cmp.not.i59 = icmp ult i64 %j13.079, %sub.ptr.div.i58
  br i1 %cmp.not.i59, label %at.exit62, label %if.then.i60

if.then.i60:                                      ; preds = %for.body24
  tail call void @abort() #8
  unreachable

at.exit62:                                        ; preds = %for.body24
  %add.ptr27 = getelementptr inbounds nuw %struct.vector, ptr %b, i64 %i19.077
  %end.i63 = getelementptr inbounds nuw i8, ptr %add.ptr27, i64 8
  %6 = load ptr, ptr %end.i63, align 8, !tbaa !9
  %7 = load ptr, ptr %add.ptr27, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i64 = ptrtoint ptr %6 to i64
  %sub.ptr.rhs.cast.i65 = ptrtoint ptr %7 to i64
  %sub.ptr.sub.i66 = sub i64 %sub.ptr.lhs.cast.i64, %sub.ptr.rhs.cast.i65
  %sub.ptr.div.i67 = ashr exact i64 %sub.ptr.sub.i66, 2
  %cmp.not.i68 = icmp ult i64 %j13.079, %sub.ptr.div.i67
  br i1 %cmp.not.i68, label %at.exit71, label %if.then.i69

if.then.i69:                                      ; preds = %at.exit62
  tail call void @abort() #8
  unreachable

at.exit71:                                        ; preds = %at.exit62
  %add.ptr.i61 = getelementptr inbounds nuw i32, ptr %5, i64 %j13.079
  %8 = load i32, ptr %add.ptr.i61, align 4, !tbaa !5
  %add.ptr.i70 = getelementptr inbounds nuw i32, ptr %7, i64 %j13.079
  %9 = load i32, ptr %add.ptr.i70, align 4, !tbaa !5
  %add29 = add i32 %9, %8
  store i32 %add29, ptr %add.ptr.i70, align 4, !tbaa !5
  %inc31 = add nuw nsw i64 %i19.077, 1
  %exitcond83.not = icmp eq i64 %inc31, %n
  br i1 %exitcond83.not, label %for.cond.cleanup23, label %for.body24, !llvm.loop !29
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @steered(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #1 {
entry:
  %cmp27 = icmp sgt i64 %n, 0
  br i1 %cmp27, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup4
  %i.028 = phi i64 [ %inc13, %for.cond.cleanup4 ], [ 0, %entry ]
  %arrayidx = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i.028
  %end = getelementptr inbounds nuw i8, ptr %arrayidx, i64 8
  %0 = load ptr, ptr %end, align 8, !tbaa !9
  %1 = load ptr, ptr %arrayidx, align 8, !tbaa !13
  %sub.ptr.lhs.cast = ptrtoint ptr %0 to i64
  %sub.ptr.rhs.cast = ptrtoint ptr %1 to i64
  %sub.ptr.sub = sub i64 %sub.ptr.lhs.cast, %sub.ptr.rhs.cast
  %sub.ptr.div = ashr exact i64 %sub.ptr.sub, 2
  %cmp325 = icmp sgt i64 %sub.ptr.div, 0
  br i1 %cmp325, label %for.body5, label %for.cond.cleanup4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup4, %entry
  ret void

for.cond.cleanup4:                                ; preds = %for.body5, %for.cond1.preheader
  %inc13 = add nuw nsw i64 %i.028, 1
  %exitcond29.not = icmp eq i64 %inc13, %n
  br i1 %exitcond29.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !30

for.body5:                                        ; preds = %for.cond1.preheader, %for.body5
  %k.026 = phi i64 [ %inc, %for.body5 ], [ 0, %for.cond1.preheader ]
  %arrayidx6 = getelementptr inbounds nuw %struct.vector, ptr %b, i64 %k.026
  %2 = load ptr, ptr %arrayidx6, align 8, !tbaa !13
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %2, i64 %i.028
  %3 = load i32, ptr %arrayidx8, align 4, !tbaa !5
  %arrayidx11 = getelementptr inbounds nuw i32, ptr %1, i64 %k.026
  %4 = load i32, ptr %arrayidx11, align 4, !tbaa !5
  %add = add i32 %4, %3
  store i32 %add, ptr %arrayidx11, align 4, !tbaa !5
  %inc = add nuw nsw i64 %k.026, 1
  %exitcond.not = icmp eq i64 %inc, %sub.ptr.div
  br i1 %exitcond.not, label %for.cond.cleanup4, label %for.body5, !llvm.loop !31
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @cleared(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %count) local_unnamed_addr #1 {
entry:
  %0 = load i32, ptr %count, align 4, !tbaa !5
  %cmp18 = icmp sgt i32 %0, 0
  br i1 %cmp18, label %for.cond2.preheader.lr.ph, label %for.cond.cleanup

for.cond2.preheader.lr.ph:                        ; preds = %entry
  %cmp315 = icmp sgt i64 %m, 0
  br label %for.cond2.preheader

for.cond2.preheader:                              ; preds = %for.cond2.preheader.lr.ph, %for.cond.cleanup5
  %1 = phi i32 [ %0, %for.cond2.preheader.lr.ph ], [ %3, %for.cond.cleanup5 ]
  %i.019 = phi i64 [ 0, %for.cond2.preheader.lr.ph ], [ %inc9, %for.cond.cleanup5 ]
  br i1 %cmp315, label %for.body6.lr.ph, label %for.cond.cleanup5

for.body6.lr.ph:                                  ; preds = %for.cond2.preheader
  %arrayidx = getelementptr inbounds nuw ptr, ptr %a, i64 %i.019
  %2 = load ptr, ptr %arrayidx, align 8, !tbaa !32
  br label %for.body6

for.cond.cleanup:                                 ; preds = %for.cond.cleanup5, %entry
  ret void

for.cond.cleanup5.loopexit:                       ; preds = %for.body6
  %.pre = load i32, ptr %count, align 4, !tbaa !5
  br label %for.cond.cleanup5

for.cond.cleanup5:                                ; preds = %for.cond.cleanup5.loopexit, %for.cond2.preheader
  %3 = phi i32 [ %.pre, %for.cond.cleanup5.loopexit ], [ %1, %for.cond2.preheader ]
  %inc9 = add nuw nsw i64 %i.019, 1
  %conv = sext i32 %3 to i64
  %cmp = icmp slt i64 %inc9, %conv
  br i1 %cmp, label %for.cond2.preheader, label %for.cond.cleanup, !llvm.loop !33

for.body6:                                        ; preds = %for.body6.lr.ph, %for.body6
  %j.016 = phi i64 [ 0, %for.body6.lr.ph ], [ %inc, %for.body6 ]
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %2, i64 %j.016
  %4 = load i32, ptr %arrayidx7, align 4, !tbaa !5
  %shr = lshr i32 %4, 1
  store i32 %shr, ptr %arrayidx7, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.016, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup5.loopexit, label %for.body6, !llvm.loop !34
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_indices(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %from, ptr noundef readonly captures(none) %to) local_unnamed_addr #0 {
entry:
  %cmp47 = icmp sgt i64 %m, 0
  br i1 %cmp47, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp245 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.048 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc25, %for.cond.cleanup3 ]
  %invariant.gep = getelementptr i32, ptr %a, i64 %j.048
  br i1 %cmp245, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %if.end17, %for.cond1.preheader
  %inc25 = add nuw nsw i64 %j.048, 1
  %exitcond49.not = icmp eq i64 %inc25, %m
  br i1 %exitcond49.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !35

for.body4:                                        ; preds = %for.cond1.preheader, %if.end17
  %e.046 = phi i64 [ %inc, %if.end17 ], [ 0, %for.cond1.preheader ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %from, i64 %e.046
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %conv = sext i32 %0 to i64
  %cmp5 = icmp sgt i32 %0, -1
  %cmp7.not = icmp sgt i64 %p, %conv
  %or.cond = and i1 %cmp5, %cmp7.not
  br i1 %or.cond, label %if.end, label %if.then

if.then:                                          ; preds = %for.body4
  tail call void @abort() #8
  unreachable

if.end:                                           ; preds = %for.body4
  %arrayidx9 = getelementptr inbounds nuw i32, ptr %to, i64 %e.046
  %1 = load i32, ptr %arrayidx9, align 4, !tbaa !5
  %conv10 = sext i32 %1 to i64
  %cmp11 = icmp sgt i32 %1, -1
  %cmp14.not = icmp sgt i64 %p, %conv10
  %or.cond42 = and i1 %cmp11, %cmp14.not
  br i1 %or.cond42, label %if.end17, label %if.then16

if.then16:                                        ; preds = %if.end
  tail call void @abort() #8
  unreachable

if.end17:                                         ; preds = %if.end
  %mul = mul nuw nsw i64 %m, %conv
  %gep = getelementptr i32, ptr %invariant.gep, i64 %mul
  %2 = load i32, ptr %gep, align 4, !tbaa !5
  %add19 = add nuw nsw i64 %p, %conv10
  %mul20 = mul nsw i64 %add19, %m
  %gep44 = getelementptr i32, ptr %invariant.gep, i64 %mul20
  %3 = load i32, ptr %gep44, align 4, !tbaa !5
  %add23 = add i32 %3, %2
  store i32 %add23, ptr %gep44, align 4, !tbaa !5
  %inc = add nuw nsw i64 %e.046, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !36
}

; Function Attrs: cold nofree noreturn nounwind
declare void @abort() local_unnamed_addr #2

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scattered(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %a, ptr noundef readonly captures(none) %to, ptr noundef readonly captures(none) %count) local_unnamed_addr #3 {
entry:
  %0 = load i32, ptr %count, align 4, !tbaa !5
  %cmp20 = icmp sgt i32 %0, 0
  br i1 %cmp20, label %for.body.lr.ph, label %for.cond.cleanup

for.body.lr.ph:                                   ; preds = %entry
  %cmp417 = icmp sgt i64 %m, 0
  br label %for.body

for.cond.cleanup:                                 ; preds = %for.cond.cleanup6, %entry
  ret void

for.body:                                         ; preds = %for.body.lr.ph, %for.cond.cleanup6
  %1 = phi i32 [ %0, %for.body.lr.ph ], [ %3, %for.cond.cleanup6 ]
  %e.021 = phi i64 [ 0, %for.body.lr.ph ], [ %inc10, %for.cond.cleanup6 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %to, i64 %e.021
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %conv2 = sext i32 %2 to i64
  %mul = mul nsw i64 %m, %conv2
  %add.ptr = getelementptr inbounds i32, ptr %a, i64 %mul
  br i1 %cmp417, label %for.body7, label %for.cond.cleanup6

for.cond.cleanup6.loopexit:                       ; preds = %for.body7
  %.pre = load i32, ptr %count, align 4, !tbaa !5
  br label %for.cond.cleanup6

for.cond.cleanup6:                                ; preds = %for.cond.cleanup6.loopexit, %for.body
  %3 = phi i32 [ %.pre, %for.cond.cleanup6.loopexit ], [ %1, %for.body ]
  %inc10 = add nuw nsw i64 %e.021, 1
  %conv = sext i32 %3 to i64
  %cmp = icmp slt i64 %inc10, %conv
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !llvm.loop !37

for.body7:                                        ; preds = %for.body, %for.body7
  %j.018 = phi i64 [ %inc, %for.body7 ], [ 0, %for.body ]
  %arrayidx8 = getelementptr inbounds nuw i32, ptr %add.ptr, i64 %j.018
  %4 = load i32, ptr %arrayidx8, align 4, !tbaa !5
  %shr = lshr i32 %4, 1
  store i32 %shr, ptr %arrayidx8, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.018, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup6.loopexit, label %for.body7, !llvm.loop !38
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @sparse(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %y, ptr noundef readonly captures(none) %column, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp16 = icmp sgt i64 %m, 0
  br i1 %cmp16, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp214 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.017 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc7, %for.cond.cleanup3 ]
  br i1 %cmp214, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %y, i64 %j.017
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %at.exit, %for.cond1.preheader
  %inc7 = add nuw nsw i64 %j.017, 1
  %exitcond18.not = icmp eq i64 %inc7, %m
  br i1 %exitcond18.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !39

for.body4:                                        ; preds = %for.body4.lr.ph, %at.exit
  %e.015 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %at.exit ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %column, i64 %e.015
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %1 = sext i32 %0 to i64
  %2 = getelementptr %struct.vector, ptr %b, i64 %1
  %add.ptr = getelementptr i8, ptr %2, i64 -24
  %end.i = getelementptr i8, ptr %2, i64 -16
  %3 = load ptr, ptr %end.i, align 8, !tbaa !9
  %4 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %3 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %4 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.017, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body4
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body4
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %4, i64 %j.017
  %5 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %6 = load i32, ptr %arrayidx5, align 4, !tbaa !5
  %add = add i32 %6, %5
  store i32 %add, ptr %arrayidx5, align 4, !tbaa !5
  %inc = add nuw nsw i64 %e.015, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !40
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @permuted(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %order, ptr noundef readonly captures(none) %a) local_unnamed_addr #1 {
entry:
  %cmp24 = icmp sgt i64 %m, 0
  br i1 %cmp24, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp222 = icmp sgt i64 %n, 1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.025 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc12, %for.cond.cleanup3 ]
  br i1 %cmp222, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc12 = add nuw nsw i64 %j.025, 1
  %exitcond26.not = icmp eq i64 %inc12, %m
  br i1 %exitcond26.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !41

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.023 = phi i64 [ %inc, %for.body4 ], [ 1, %for.cond1.preheader ]
  %0 = getelementptr i32, ptr %order, i64 %i.023
  %arrayidx = getelementptr i8, ptr %0, i64 -4
  %1 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %idxprom = sext i32 %1 to i64
  %arrayidx5 = getelementptr inbounds ptr, ptr %a, i64 %idxprom
  %2 = load ptr, ptr %arrayidx5, align 8, !tbaa !32
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %2, i64 %j.025
  %3 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %4 = load i32, ptr %0, align 4, !tbaa !5
  %idxprom8 = sext i32 %4 to i64
  %arrayidx9 = getelementptr inbounds ptr, ptr %a, i64 %idxprom8
  %5 = load ptr, ptr %arrayidx9, align 8, !tbaa !32
  %arrayidx10 = getelementptr inbounds nuw i32, ptr %5, i64 %j.025
  %6 = load i32, ptr %arrayidx10, align 4, !tbaa !5
  %add = add i32 %6, %3
  store i32 %add, ptr %arrayidx10, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.023, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !42
}

; Function Attrs: nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @every_other(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef captures(none) %y, ptr noundef readonly captures(none) %column, ptr noundef readonly captures(none) %b) local_unnamed_addr #4 {
entry:
  %cmp28 = icmp sgt i64 %m, 0
  br i1 %cmp28, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp224 = icmp sgt i64 %n, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.029 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc13, %for.cond.cleanup3 ]
  br i1 %cmp224, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %y, i64 %j.029
  %arrayidx5.promoted = load i32, ptr %arrayidx5, align 4, !tbaa !5
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %if.end, %for.cond1.preheader
  %inc13 = add nuw nsw i64 %j.029, 1
  %exitcond30.not = icmp eq i64 %inc13, %m
  br i1 %exitcond30.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !43

for.body4:                                        ; preds = %for.body4.lr.ph, %if.end
  %add1127 = phi i32 [ %arrayidx5.promoted, %for.body4.lr.ph ], [ %add1126, %if.end ]
  %e.025 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %if.end ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %column, i64 %e.025
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %add = add i32 %add1127, %0
  store i32 %add, ptr %arrayidx5, align 4, !tbaa !5
  %rem = and i64 %e.025, 1
  %tobool.not = icmp eq i64 %rem, 0
  br i1 %tobool.not, label %if.end, label %if.then

if.then:                                          ; preds = %for.body4
  %conv = sext i32 %0 to i64
  %arrayidx8 = getelementptr inbounds ptr, ptr %b, i64 %conv
  %1 = load ptr, ptr %arrayidx8, align 8, !tbaa !32
  %arrayidx9 = getelementptr inbounds nuw i32, ptr %1, i64 %j.029
  %2 = load i32, ptr %arrayidx9, align 4, !tbaa !5
  %add11 = add i32 %2, %add
  store i32 %add11, ptr %arrayidx5, align 4, !tbaa !5
  br label %if.end

if.end:                                           ; preds = %if.then, %for.body4
  %add1126 = phi i32 [ %add11, %if.then ], [ %add, %for.body4 ]
  %inc = add nuw nsw i64 %e.025, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !44
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @clamped(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #1 {
entry:
  %cmp46 = icmp sgt i32 %n, 0
  br i1 %cmp46, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp244 = icmp sgt i32 %m, 0
  %cmp641 = icmp sgt i32 %p, 0
  %wide.trip.count53 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %m to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv50 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next51, %for.cond.cleanup3 ]
  br i1 %cmp244, label %for.cond5.preheader.lr.ph, label %for.cond.cleanup3

for.cond5.preheader.lr.ph:                        ; preds = %for.cond1.preheader
  %arrayidx19 = getelementptr inbounds nuw ptr, ptr %b, i64 %indvars.iv50
  %0 = trunc nuw nsw i64 %indvars.iv50 to i32
  br label %for.cond5.preheader

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond5.preheader.lr.ph, %for.cond.cleanup7
  %indvars.iv = phi i64 [ 0, %for.cond5.preheader.lr.ph ], [ %indvars.iv.next, %for.cond.cleanup7 ]
  br i1 %cmp641, label %for.body8.lr.ph, label %for.cond.cleanup7

for.body8.lr.ph:                                  ; preds = %for.cond5.preheader
  %1 = load ptr, ptr %arrayidx19, align 8, !tbaa !32
  %arrayidx21 = getelementptr inbounds nuw i32, ptr %1, i64 %indvars.iv
  %arrayidx21.promoted = load i32, ptr %arrayidx21, align 4, !tbaa !5
  %2 = trunc nuw nsw i64 %indvars.iv to i32
  br label %for.body8

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %indvars.iv.next51 = add nuw nsw i64 %indvars.iv50, 1
  %exitcond54.not = icmp eq i64 %indvars.iv.next51, %wide.trip.count53
  br i1 %exitcond54.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !45

for.cond.cleanup7:                                ; preds = %for.body8, %for.cond5.preheader
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond49.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond49.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !46

for.body8:                                        ; preds = %for.body8.lr.ph, %for.body8
  %add43 = phi i32 [ %arrayidx21.promoted, %for.body8.lr.ph ], [ %add, %for.body8 ]
  %k.042 = phi i32 [ 0, %for.body8.lr.ph ], [ %inc, %for.body8 ]
  %cond = tail call i32 @llvm.usub.sat.i32(i32 %0, i32 %k.042)
  %idxprom = zext nneg i32 %cond to i64
  %arrayidx = getelementptr inbounds nuw ptr, ptr %a, i64 %idxprom
  %3 = load ptr, ptr %arrayidx, align 8, !tbaa !32
  %cond15 = tail call i32 @llvm.usub.sat.i32(i32 %2, i32 %k.042)
  %idxprom16 = zext nneg i32 %cond15 to i64
  %arrayidx17 = getelementptr inbounds nuw i32, ptr %3, i64 %idxprom16
  %4 = load i32, ptr %arrayidx17, align 4, !tbaa !5
  %add = add i32 %add43, %4
  store i32 %add, ptr %arrayidx21, align 4, !tbaa !5
  %inc = add nuw nsw i32 %k.042, 1
  %exitcond.not = icmp eq i32 %inc, %p
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !47
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @sized(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a) local_unnamed_addr #1 {
entry:
  %cmp24 = icmp sgt i64 %n, 1
  br i1 %cmp24, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %end = getelementptr inbounds nuw i8, ptr %a, i64 8
  %0 = load ptr, ptr %end, align 8, !tbaa !9
  %sub.ptr.lhs.cast = ptrtoint ptr %0 to i64
  %1 = load ptr, ptr %a, align 8, !tbaa !13
  %sub.ptr.rhs.cast = ptrtoint ptr %1 to i64
  %sub.ptr.sub = sub i64 %sub.ptr.lhs.cast, %sub.ptr.rhs.cast
  %sub.ptr.div = ashr exact i64 %sub.ptr.sub, 2
  %cmp222.not = icmp eq ptr %0, %1
  %umax = tail call i64 @llvm.umax.i64(i64 %sub.ptr.div, i64 1)
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %i.025 = phi i64 [ 1, %for.cond1.preheader.lr.ph ], [ %inc11, %for.cond.cleanup3 ]
  br i1 %cmp222.not, label %for.cond.cleanup3, label %for.body4.lr.ph

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %2 = getelementptr %struct.vector, ptr %a, i64 %i.025
  %arrayidx = getelementptr i8, ptr %2, i64 -24
  %3 = load ptr, ptr %arrayidx, align 8, !tbaa !13
  %4 = load ptr, ptr %2, align 8, !tbaa !13
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc11 = add nuw nsw i64 %i.025, 1
  %exitcond26.not = icmp eq i64 %inc11, %n
  br i1 %exitcond26.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !48

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.023 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %3, i64 %j.023
  %5 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %arrayidx9 = getelementptr inbounds nuw i32, ptr %4, i64 %j.023
  %6 = load i32, ptr %arrayidx9, align 4, !tbaa !5
  %add = add i32 %6, %5
  store i32 %add, ptr %arrayidx9, align 4, !tbaa !5
  %inc = add nuw i64 %j.023, 1
  %exitcond.not = icmp eq i64 %inc, %umax
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !49
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @lower(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #1 {
entry:
  %cmp20 = icmp sgt i64 %n, 0
  br i1 %cmp20, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %j.021 = phi i64 [ %inc9, %for.cond.cleanup3 ], [ 0, %entry ]
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4
  %inc9 = add nuw nsw i64 %j.021, 1
  %exitcond22.not = icmp eq i64 %inc9, %n
  br i1 %exitcond22.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !50

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %i.019 = phi i64 [ %j.021, %for.cond1.preheader ], [ %inc, %for.body4 ]
  %arrayidx = getelementptr inbounds nuw ptr, ptr %b, i64 %i.019
  %0 = load ptr, ptr %arrayidx, align 8, !tbaa !32
  %arrayidx5 = getelementptr inbounds nuw i32, ptr %0, i64 %j.021
  %1 = load i32, ptr %arrayidx5, align 4, !tbaa !5
  %arrayidx6 = getelementptr inbounds nuw ptr, ptr %a, i64 %i.019
  %2 = load ptr, ptr %arrayidx6, align 8, !tbaa !32
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %2, i64 %j.021
  %3 = load i32, ptr %arrayidx7, align 4, !tbaa !5
  %add = add i32 %3, %1
  store i32 %add, ptr %arrayidx7, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.019, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !51
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_upper(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a) local_unnamed_addr #0 {
entry:
  %cmp18 = icmp sgt i64 %n, 0
  br i1 %cmp18, label %for.cond1.preheader, label %for.cond.cleanup

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.cond.cleanup3 ], [ %n, %entry ]
  %j.019 = phi i64 [ %inc7, %for.cond.cleanup3 ], [ 0, %entry ]
  %cmp216 = icmp sgt i64 %n, %j.019
  br i1 %cmp216, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %at.exit, %for.cond1.preheader
  %inc7 = add nuw nsw i64 %j.019, 1
  %indvars.iv.next = add i64 %indvars.iv, -1
  %exitcond20.not = icmp eq i64 %inc7, %n
  br i1 %exitcond20.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !52

for.body4:                                        ; preds = %for.cond1.preheader, %at.exit
  %i.017 = phi i64 [ %inc, %at.exit ], [ 0, %for.cond1.preheader ]
  %add.ptr = getelementptr inbounds nuw %struct.vector, ptr %a, i64 %i.017
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr, i64 8
  %0 = load ptr, ptr %end.i, align 8, !tbaa !9
  %1 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %0 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %1 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.019, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body4
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body4
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %1, i64 %j.019
  %2 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %3 = trunc i64 %i.017 to i32
  %conv5 = add i32 %2, %3
  store i32 %conv5, ptr %add.ptr.i, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.017, 1
  %exitcond.not = icmp eq i64 %inc, %indvars.iv
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !53
}

; Function Attrs: nofree nounwind uwtable
define dso_local void @checked_swap(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #0 {
entry:
  %cmp54 = icmp sgt i64 %p, 0
  br i1 %cmp54, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp252 = icmp sgt i64 %m, 0
  %cmp650 = icmp sgt i64 %n, 1
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %a.addr.057 = phi ptr [ %a, %for.cond1.preheader.lr.ph ], [ %b.addr.055, %for.cond.cleanup3 ]
  %t.056 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc18, %for.cond.cleanup3 ]
  %b.addr.055 = phi ptr [ %b, %for.cond1.preheader.lr.ph ], [ %a.addr.057, %for.cond.cleanup3 ]
  br i1 %cmp252, label %for.cond5.preheader, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %j.053 = phi i64 [ %inc15, %for.cond.cleanup7 ], [ 0, %for.cond1.preheader ]
  br i1 %cmp650, label %for.body8, label %for.cond.cleanup7

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7, %for.cond1.preheader
  %inc18 = add nuw nsw i64 %t.056, 1
  %exitcond59.not = icmp eq i64 %inc18, %p
  br i1 %exitcond59.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !54

for.cond.cleanup7:                                ; preds = %at.exit49, %for.cond5.preheader
  %inc15 = add nuw nsw i64 %j.053, 1
  %exitcond58.not = icmp eq i64 %inc15, %m
  br i1 %exitcond58.not, label %for.cond.cleanup3, label %for.cond5.preheader, !llvm.loop !55

for.body8:                                        ; preds = %for.cond5.preheader, %at.exit49
  %i.051 = phi i64 [ %inc, %at.exit49 ], [ 1, %for.cond5.preheader ]
  %add.ptr = getelementptr inbounds nuw %struct.vector, ptr %a.addr.057, i64 %i.051
  %end.i = getelementptr inbounds nuw i8, ptr %add.ptr, i64 8
  %0 = load ptr, ptr %end.i, align 8, !tbaa !9
  %1 = load ptr, ptr %add.ptr, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i = ptrtoint ptr %0 to i64
  %sub.ptr.rhs.cast.i = ptrtoint ptr %1 to i64
  %sub.ptr.sub.i = sub i64 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %sub.ptr.div.i = ashr exact i64 %sub.ptr.sub.i, 2
  %cmp.not.i = icmp ult i64 %j.053, %sub.ptr.div.i
  br i1 %cmp.not.i, label %at.exit, label %if.then.i

if.then.i:                                        ; preds = %for.body8
  tail call void @abort() #8
  unreachable

at.exit:                                          ; preds = %for.body8
  %add.ptr10 = getelementptr inbounds i8, ptr %add.ptr, i64 -24
  %end.i32 = getelementptr inbounds i8, ptr %add.ptr, i64 -16
  %2 = load ptr, ptr %end.i32, align 8, !tbaa !9
  %3 = load ptr, ptr %add.ptr10, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i33 = ptrtoint ptr %2 to i64
  %sub.ptr.rhs.cast.i34 = ptrtoint ptr %3 to i64
  %sub.ptr.sub.i35 = sub i64 %sub.ptr.lhs.cast.i33, %sub.ptr.rhs.cast.i34
  %sub.ptr.div.i36 = ashr exact i64 %sub.ptr.sub.i35, 2
  %cmp.not.i37 = icmp ult i64 %j.053, %sub.ptr.div.i36
  br i1 %cmp.not.i37, label %at.exit40, label %if.then.i38

if.then.i38:                                      ; preds = %at.exit
  tail call void @abort() #8
  unreachable

at.exit40:                                        ; preds = %at.exit
  %add.ptr12 = getelementptr inbounds nuw %struct.vector, ptr %b.addr.055, i64 %i.051
  %end.i41 = getelementptr inbounds nuw i8, ptr %add.ptr12, i64 8
  %4 = load ptr, ptr %end.i41, align 8, !tbaa !9
  %5 = load ptr, ptr %add.ptr12, align 8, !tbaa !13
  %sub.ptr.lhs.cast.i42 = ptrtoint ptr %4 to i64
  %sub.ptr.rhs.cast.i43 = ptrtoint ptr %5 to i64
  %sub.ptr.sub.i44 = sub i64 %sub.ptr.lhs.cast.i42, %sub.ptr.rhs.cast.i43
  %sub.ptr.div.i45 = ashr exact i64 %sub.ptr.sub.i44, 2
  %cmp.not.i46 = icmp ult i64 %j.053, %sub.ptr.div.i45
  br i1 %cmp.not.i46, label %at.exit49, label %if.then.i47

if.then.i47:                                      ; preds = %at.exit40
  tail call void @abort() #8
  unreachable

at.exit49:                                        ; preds = %at.exit40
  %add.ptr.i = getelementptr inbounds nuw i32, ptr %1, i64 %j.053
  %6 = load i32, ptr %add.ptr.i, align 4, !tbaa !5
  %add.ptr.i39 = getelementptr inbounds nuw i32, ptr %3, i64 %j.053
  %7 = load i32, ptr %add.ptr.i39, align 4, !tbaa !5
  %add = add i32 %7, %6
  %add.ptr.i48 = getelementptr inbounds nuw i32, ptr %5, i64 %j.053
  store i32 %add, ptr %add.ptr.i48, align 4, !tbaa !5
  %inc = add nuw nsw i64 %i.051, 1
  %exitcond.not = icmp eq i64 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !llvm.loop !56
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @turned(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, ptr noundef readonly captures(none) %b) local_unnamed_addr #1 {
entry:
  %cmp36.not = icmp eq i64 %n, 0
  br i1 %cmp36.not, label %for.cond.cleanup, label %for.cond1.preheader.preheader

for.cond1.preheader.preheader:                    ; preds = %entry
  %.pre = load ptr, ptr %a, align 8, !tbaa !57
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.preheader, %for.cond.cleanup6
  %0 = phi ptr [ %3, %for.cond.cleanup6 ], [ %.pre, %for.cond1.preheader.preheader ]
  %i.037 = phi i64 [ %inc17, %for.cond.cleanup6 ], [ 0, %for.cond1.preheader.preheader ]
  %arrayidx29 = getelementptr inbounds nuw %struct.bytes, ptr %0, i64 %i.037
  %end30 = getelementptr inbounds nuw i8, ptr %arrayidx29, i64 8
  %1 = load ptr, ptr %end30, align 8, !tbaa !59
  %2 = load ptr, ptr %arrayidx29, align 8, !tbaa !62
  %cmp534.not = icmp eq ptr %1, %2
  br i1 %cmp534.not, label %for.cond.cleanup6, label %for.body7

for.cond.cleanup:                                 ; preds = %for.cond.cleanup6, %entry
  ret void

for.cond.cleanup6:                                ; preds = %for.body7, %for.cond1.preheader
  %3 = phi ptr [ %0, %for.cond1.preheader ], [ %8, %for.body7 ]
  %inc17 = add nuw i64 %i.037, 1
  %exitcond.not = icmp eq i64 %inc17, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !63

for.body7:                                        ; preds = %for.cond1.preheader, %for.body7
  %4 = phi ptr [ %10, %for.body7 ], [ %2, %for.cond1.preheader ]
  %j.035 = phi i64 [ %inc, %for.body7 ], [ 0, %for.cond1.preheader ]
  %arrayidx11 = getelementptr inbounds nuw i8, ptr %4, i64 %j.035
  %5 = load i8, ptr %arrayidx11, align 1, !tbaa !64
  %6 = load ptr, ptr %b, align 8, !tbaa !57
  %arrayidx13 = getelementptr inbounds nuw %struct.bytes, ptr %6, i64 %j.035
  %7 = load ptr, ptr %arrayidx13, align 8, !tbaa !62
  %arrayidx15 = getelementptr inbounds nuw i8, ptr %7, i64 %i.037
  store i8 %5, ptr %arrayidx15, align 1, !tbaa !64
  %inc = add nuw i64 %j.035, 1
  %8 = load ptr, ptr %a, align 8, !tbaa !57
  %arrayidx = getelementptr inbounds nuw %struct.bytes, ptr %8, i64 %i.037
  %end = getelementptr inbounds nuw i8, ptr %arrayidx, i64 8
  %9 = load ptr, ptr %end, align 8, !tbaa !59
  %10 = load ptr, ptr %arrayidx, align 8, !tbaa !62
  %sub.ptr.lhs.cast = ptrtoint ptr %9 to i64
  %sub.ptr.rhs.cast = ptrtoint ptr %10 to i64
  %sub.ptr.sub = sub i64 %sub.ptr.lhs.cast, %sub.ptr.rhs.cast
  %cmp5 = icmp ult i64 %inc, %sub.ptr.sub
  br i1 %cmp5, label %for.body7, label %for.cond.cleanup6, !llvm.loop !65
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @moved(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %row, ptr noundef readonly captures(none) %to, ptr noundef readonly captures(none) %from) local_unnamed_addr #1 {
entry:
  %cmp23 = icmp sgt i64 %n, 0
  br i1 %cmp23, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp221 = icmp sgt i64 %m, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %e.024 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc12, %for.cond.cleanup3 ]
  br i1 %cmp221, label %for.body4.lr.ph, label %for.cond.cleanup3

for.body4.lr.ph:                                  ; preds = %for.cond1.preheader
  %arrayidx = getelementptr inbounds nuw i32, ptr %row, i64 %e.024
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %inc12 = add nuw nsw i64 %e.024, 1
  %exitcond25.not = icmp eq i64 %inc12, %n
  br i1 %exitcond25.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !66

for.body4:                                        ; preds = %for.body4.lr.ph, %for.body4
  %j.022 = phi i64 [ 0, %for.body4.lr.ph ], [ %inc, %for.body4 ]
  %0 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %idxprom = sext i32 %0 to i64
  %arrayidx5 = getelementptr inbounds ptr, ptr %from, i64 %idxprom
  %1 = load ptr, ptr %arrayidx5, align 8, !tbaa !32
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %1, i64 %j.022
  %2 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %arrayidx9 = getelementptr inbounds ptr, ptr %to, i64 %idxprom
  %3 = load ptr, ptr %arrayidx9, align 8, !tbaa !32
  %arrayidx10 = getelementptr inbounds nuw i32, ptr %3, i64 %j.022
  store i32 %2, ptr %arrayidx10, align 4, !tbaa !5
  %inc = add nuw nsw i64 %j.022, 1
  %exitcond.not = icmp eq i64 %inc, %m
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !67
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @grouped(i32 noundef %n, i32 noundef %m, i32 noundef %p, ptr noundef captures(none) %sums, ptr noundef readonly captures(none) %x, ptr noundef readonly captures(none) %label) local_unnamed_addr #3 {
entry:
  %cmp25 = icmp sgt i32 %m, 0
  br i1 %cmp25, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp223 = icmp sgt i32 %n, 0
  %0 = zext nneg i32 %m to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv30 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next31, %for.cond.cleanup3 ]
  br i1 %cmp223, label %for.body4.preheader, label %for.cond.cleanup3

for.body4.preheader:                              ; preds = %for.cond1.preheader
  %invariant.gep = getelementptr inbounds nuw i32, ptr %x, i64 %indvars.iv30
  %1 = trunc nuw nsw i64 %indvars.iv30 to i32
  br label %for.body4

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.body4, %for.cond1.preheader
  %indvars.iv.next31 = add nuw nsw i64 %indvars.iv30, 1
  %exitcond34.not = icmp eq i64 %indvars.iv.next31, %0
  br i1 %exitcond34.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !68

for.body4:                                        ; preds = %for.body4.preheader, %for.body4
  %indvars.iv = phi i64 [ 0, %for.body4.preheader ], [ %indvars.iv.next, %for.body4 ]
  %2 = mul nuw nsw i64 %indvars.iv, %0
  %gep = getelementptr inbounds nuw i32, ptr %invariant.gep, i64 %2
  %3 = load i32, ptr %gep, align 4, !tbaa !5
  %arrayidx6 = getelementptr inbounds nuw i32, ptr %label, i64 %indvars.iv
  %4 = load i32, ptr %arrayidx6, align 4, !tbaa !5
  %rem = srem i32 %4, %p
  %mul7 = mul nsw i32 %rem, %m
  %add8 = add nsw i32 %mul7, %1
  %idxprom9 = sext i32 %add8 to i64
  %arrayidx10 = getelementptr inbounds i32, ptr %sums, i64 %idxprom9
  %5 = load i32, ptr %arrayidx10, align 4, !tbaa !5
  %add11 = add i32 %5, %3
  store i32 %add11, ptr %arrayidx10, align 4, !tbaa !5
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !69
}

; Function Attrs: nounwind uwtable
define dso_local void @beside_a_view(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noundef readonly captures(none) %a, i64 noundef %size, ptr noundef readonly captures(none) %text) local_unnamed_addr #5 {
entry:
  %cmp33 = icmp sgt i64 %m, 0
  br i1 %cmp33, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %cmp231 = icmp sgt i64 %n, 0
  %tobool = icmp ne i64 %p, 0
  br label %for.cond1.preheader

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %j.034 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %inc15, %for.cond.cleanup3 ]
  br i1 %cmp231, label %for.body4, label %for.cond.cleanup3

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void

for.cond.cleanup3:                                ; preds = %for.inc, %for.cond1.preheader
  %inc15 = add nuw nsw i64 %j.034, 1
  %exitcond38.not = icmp eq i64 %inc15, %m
  br i1 %exitcond38.not, label %for.cond.cleanup, label %for.cond1.preheader, !llvm.loop !70

for.body4:                                        ; preds = %for.cond1.preheader, %for.inc
  %i.032 = phi i64 [ %inc, %for.inc ], [ 0, %for.cond1.preheader ]
  %cmp5 = icmp uge i64 %i.032, %size
  %or.cond = and i1 %tobool, %cmp5
  br i1 %or.cond, label %if.then, label %if.end

if.then:                                          ; preds = %for.body4
  tail call void (ptr, ...) @_ZSt24__throw_out_of_range_fmtPKcz(ptr noundef nonnull @.str, i64 noundef %i.032, i64 noundef %size) #8
  unreachable

if.end:                                           ; preds = %for.body4
  %exitcond = icmp eq i64 %i.032, %size
  br i1 %exitcond, label %if.then7, label %if.end8

if.then7:                                         ; preds = %if.end
  tail call void @_RNvNt4core9panicking18panic_bounds_check(i64 noundef %size, i64 noundef %size) #8
  unreachable

if.end8:                                          ; preds = %if.end
  %arrayidx = getelementptr inbounds nuw i8, ptr %text, i64 %i.032
  %0 = load i8, ptr %arrayidx, align 1, !tbaa !64
  %tobool9.not = icmp eq i8 %0, 0
  br i1 %tobool9.not, label %for.inc, label %if.then10

if.then10:                                        ; preds = %if.end8
  %arrayidx11 = getelementptr inbounds nuw ptr, ptr %a, i64 %i.032
  %1 = load ptr, ptr %arrayidx11, align 8, !tbaa !32
  %arrayidx12 = getelementptr inbounds nuw i32, ptr %1, i64 %j.034
  %2 = load i32, ptr %arrayidx12, align 4, !tbaa !5
  %add = add i32 %2, 1
  store i32 %add, ptr %arrayidx12, align 4, !tbaa !5
  br label %for.inc

for.inc:                                          ; preds = %if.end8, %if.then10
  %inc = add nuw nsw i64 %i.032, 1
  %exitcond37.not = icmp eq i64 %inc, %n
  br i1 %exitcond37.not, label %for.cond.cleanup3, label %for.body4, !llvm.loop !71
}

; Function Attrs: noreturn
declare void @_ZSt24__throw_out_of_range_fmtPKcz(ptr noundef, ...) local_unnamed_addr #6

; Function Attrs: noreturn
declare void @_RNvNt4core9panicking18panic_bounds_check(i64 noundef, i64 noundef) local_unnamed_addr #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.usub.sat.i32(i32, i32) #7

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #7

attributes #0 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { cold nofree noreturn nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { noreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { noreturn nounwind }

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
!9 = !{!10, !11, i64 8}
!10 = !{!"", !11, i64 0, !11, i64 8, !11, i64 16}
!11 = !{!"p1 int", !12, i64 0}
!12 = !{!"any pointer", !7, i64 0}
!13 = !{!10, !11, i64 0}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.mustprogress"}
!16 = distinct !{!16, !15}
!17 = distinct !{!17, !15}
!18 = distinct !{!18, !15}
!19 = distinct !{!19, !15}
!20 = distinct !{!20, !15}
!21 = distinct !{!21, !15}
!22 = distinct !{!22, !15}
!23 = distinct !{!23, !15}
!24 = distinct !{!24, !15}
!25 = distinct !{!25, !15}
!26 = distinct !{!26, !15}
!27 = distinct !{!27, !15}
!28 = distinct !{!28, !15}
!29 = distinct !{!29, !15}
!30 = distinct !{!30, !15}
!31 = distinct !{!31, !15}
!32 = !{!11, !11, i64 0}
!33 = distinct !{!33, !15}
!34 = distinct !{!34, !15}
!35 = distinct !{!35, !15}
!36 = distinct !{!36, !15}
!37 = distinct !{!37, !15}
!38 = distinct !{!38, !15}
!39 = distinct !{!39, !15}
!40 = distinct !{!40, !15}
!41 = distinct !{!41, !15}
!42 = distinct !{!42, !15}
!43 = distinct !{!43, !15}
!44 = distinct !{!44, !15}
!45 = distinct !{!45, !15}
!46 = distinct !{!46, !15}
!47 = distinct !{!47, !15}
!48 = distinct !{!48, !15}
!49 = distinct !{!49, !15}
!50 = distinct !{!50, !15}
!51 = distinct !{!51, !15}
!52 = distinct !{!52, !15}
!53 = distinct !{!53, !15}
!54 = distinct !{!54, !15}
!55 = distinct !{!55, !15}
!56 = distinct !{!56, !15}
!57 = !{!58, !12, i64 0}
!58 = !{!"", !12, i64 0, !12, i64 8}
!59 = !{!60, !61, i64 8}
!60 = !{!"", !61, i64 0, !61, i64 8, !61, i64 16}
!61 = !{!"p1 omnipotent char", !12, i64 0}
!62 = !{!60, !61, i64 0}
!63 = distinct !{!63, !15}
!64 = !{!7, !7, i64 0}
!65 = distinct !{!65, !15}
!66 = distinct !{!66, !15}
!67 = distinct !{!67, !15}
!68 = distinct !{!68, !15}
!69 = distinct !{!69, !15}
!70 = distinct !{!70, !15}
!71 = distinct !{!71, !15}
