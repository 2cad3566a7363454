; ModuleID = 'vectors.2c7848ed153ae53-cgu.0'
source_filename = "vectors.2c7848ed153ae53-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%"alloc::vec::Vec<u32>" = type { %"alloc::raw_vec::RawVec<u32>", i64 }
%"alloc::raw_vec::RawVec<u32>" = type { %"alloc::raw_vec::RawVecInner", %"core::marker::PhantomData<u32>" }
%"alloc::raw_vec::RawVecInner" = type { i64, ptr, %"alloc::alloc::Global" }
%"alloc::alloc::Global" = type {}
%"core::marker::PhantomData<u32>" = type {}

@alloc_d0421bfb4f9135fe8a4cd46c0bcb7a93 = private unnamed_addr constant [21 x i8] c"\01(\C0\02, \C0\0C) is outside\00", align 1
@alloc_4e1d227dd2d42853ba3bfacfed5bb724 = private unnamed_addr constant [11 x i8] c"vectors.rs\00", align 1
@alloc_a9a56ab49547be2d7adc73fb08656678 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\1B\00\00\00\09\00\00\00" }>, align 8
@alloc_7f3fa169a582fc2cc32634dd0de3592e = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00 \00\00\00\0D\00\00\00" }>, align 8
@alloc_d68943a610c5bef77ca2d6d7b22b0787 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00)\00\00\00\11\00\00\00" }>, align 8
@alloc_b1e84d0676b474bf9779440c88eb71b1 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00)\00\00\00\15\00\00\00" }>, align 8
@alloc_23730ec2e2b949e5979cb24255540185 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00*\00\00\00\11\00\00\00" }>, align 8
@alloc_176f9b782c8826e1cb38d12eb71fcae3 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00*\00\00\00\15\00\00\00" }>, align 8
@alloc_52f97dc5579e9b24cf4b3af3b2cff3b9 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\00\1B\00\00\00" }>, align 8
@alloc_33230d9e6e3250959953dbd918153287 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\00\1F\00\00\00" }>, align 8
@alloc_470852cbaae248df464d1e75f66a2624 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\000\00\00\00" }>, align 8
@alloc_7cd0165419fb1a7e99b094df50411614 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\004\00\00\00" }>, align 8
@alloc_38c226f56b5a156dff1e38c8ecd48d73 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\00:\00\00\00" }>, align 8
@alloc_e4ea9eb3e50d12db60d4691be6b98583 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_4e1d227dd2d42853ba3bfacfed5bb724, [16 x i8] c"\0A\00\00\00\00\00\00\00\09\00\00\00>\00\00\00" }>, align 8

; Function Attrs: nonlazybind uwtable
define void @asserted(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1) unnamed_addr #0 {
start:
  %_26 = alloca [32 x i8], align 8
  %_22 = alloca [8 x i8], align 8
  %_21 = alloca [8 x i8], align 8
  %_136.not = icmp eq i64 %n, 0
  %_174.not = icmp eq i64 %m, 0
  %or.cond = or i1 %_136.not, %_174.not
  br i1 %or.cond, label %bb5, label %bb4.us

bb4.us:                                           ; preds = %start, %bb2.bb1.loopexit_crit_edge.us
  %iter.sroa.0.07.us = phi i64 [ %0, %bb2.bb1.loopexit_crit_edge.us ], [ 0, %start ]
  %0 = add nuw i64 %iter.sroa.0.07.us, 1
  %_30.us = mul i64 %iter.sroa.0.07.us, %p
  br label %bb6.us

bb6.us:                                           ; preds = %bb4.us, %bb3.us
  %iter1.sroa.0.05.us = phi i64 [ 0, %bb4.us ], [ %1, %bb3.us ]
  %1 = add nuw nsw i64 %iter1.sroa.0.05.us, 1
  call void @llvm.lifetime.start.p0(ptr nonnull %_21)
  store i64 %iter.sroa.0.07.us, ptr %_21, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %_22)
  store i64 %iter1.sroa.0.05.us, ptr %_22, align 8
  %exitcond.not = icmp eq i64 %iter1.sroa.0.05.us, %p
  br i1 %exitcond.not, label %bb9, label %bb8.us, !prof !3

bb8.us:                                           ; preds = %bb6.us
  %_10.us = add nuw nsw i64 %iter1.sroa.0.05.us, %_30.us
  call void @llvm.lifetime.end.p0(ptr nonnull %_22)
  call void @llvm.lifetime.end.p0(ptr nonnull %_21)
  %_12.us = icmp ult i64 %_10.us, %a.1
  br i1 %_12.us, label %bb3.us, label %panic

bb3.us:                                           ; preds = %bb8.us
  %2 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_10.us
  %3 = load i32, ptr %2, align 4, !noundef !4
  %4 = xor i32 %3, 1
  store i32 %4, ptr %2, align 4
  %exitcond10.not = icmp eq i64 %1, %m
  br i1 %exitcond10.not, label %bb2.bb1.loopexit_crit_edge.us, label %bb6.us

bb2.bb1.loopexit_crit_edge.us:                    ; preds = %bb3.us
  %exitcond11.not = icmp eq i64 %0, %n
  br i1 %exitcond11.not, label %bb5, label %bb4.us

bb5:                                              ; preds = %bb2.bb1.loopexit_crit_edge.us, %start
  ret void

bb9:                                              ; preds = %bb6.us
  call void @llvm.lifetime.start.p0(ptr nonnull %_26)
  store ptr %_21, ptr %_26, align 8
  %_27.sroa.4.0..sroa_idx = getelementptr inbounds nuw i8, ptr %_26, i64 8
  store ptr @_RNvXsi_NtNtNtCsgEmfK2I1SDS_4core3fmt3num3impjNtB9_7Display3fmt, ptr %_27.sroa.4.0..sroa_idx, align 8
  %5 = getelementptr inbounds nuw i8, ptr %_26, i64 16
  store ptr %_22, ptr %5, align 8
  %_28.sroa.4.0..sroa_idx = getelementptr inbounds nuw i8, ptr %_26, i64 24
  store ptr @_RNvXsi_NtNtNtCsgEmfK2I1SDS_4core3fmt3num3impjNtB9_7Display3fmt, ptr %_28.sroa.4.0..sroa_idx, align 8
; call core::panicking::panic_fmt
  call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_d0421bfb4f9135fe8a4cd46c0bcb7a93, ptr noundef nonnull %_26, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_a9a56ab49547be2d7adc73fb08656678) #7
  unreachable

panic:                                            ; preds = %bb8.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_10.us, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7f3fa169a582fc2cc32634dd0de3592e) #7
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @marked(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull readonly align 8 captures(none) %a.0, i64 noundef range(i64 0, 384307168202282326) %a.1, ptr noalias noundef nonnull readonly align 8 captures(none) %b.0, i64 noundef range(i64 0, 384307168202282326) %b.1) unnamed_addr #0 {
start:
  %_2119.not = icmp eq i64 %m, 0
  br i1 %_2119.not, label %bb9, label %bb8.lr.ph

bb8.lr.ph:                                        ; preds = %start
  %_2517.not = icmp eq i64 %n, 0
  %_16 = shl i64 %p, 30
  br i1 %_2517.not, label %bb9, label %bb8.us

bb8.us:                                           ; preds = %bb8.lr.ph, %bb2.bb1.loopexit_crit_edge.us
  %iter.sroa.0.020.us = phi i64 [ %0, %bb2.bb1.loopexit_crit_edge.us ], [ 0, %bb8.lr.ph ]
  %0 = add nuw i64 %iter.sroa.0.020.us, 1
  br label %bb10.us

bb10.us:                                          ; preds = %bb8.us, %bb7.us
  %iter1.sroa.0.018.us = phi i64 [ 0, %bb8.us ], [ %1, %bb7.us ]
  %1 = add nuw nsw i64 %iter1.sroa.0.018.us, 1
  %exitcond.not = icmp eq i64 %iter1.sroa.0.018.us, %a.1
  br i1 %exitcond.not, label %panic, label %bb3.us

bb3.us:                                           ; preds = %bb10.us
  %2 = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %a.0, i64 %iter1.sroa.0.018.us
  %3 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %_31.us = load i64, ptr %3, align 8, !noundef !4
  %_33.us = icmp ult i64 %iter.sroa.0.020.us, %_31.us
  br i1 %_33.us, label %bb12.us, label %panic2

bb12.us:                                          ; preds = %bb3.us
  %4 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %_32.us = load ptr, ptr %4, align 8, !nonnull !4, !noundef !4
  %_13.us = getelementptr inbounds nuw i32, ptr %_32.us, i64 %iter.sroa.0.020.us
  %_12.us = load i32, ptr %_13.us, align 4, !noundef !4
  %_11.us = zext i32 %_12.us to i64
  %_10.us = icmp ugt i64 %_16, %_11.us
  br i1 %_10.us, label %bb4.us, label %bb7.us

bb4.us:                                           ; preds = %bb12.us
  %_20.us = icmp samesign ult i64 %iter1.sroa.0.018.us, %b.1
  br i1 %_20.us, label %bb5.us, label %panic3

bb5.us:                                           ; preds = %bb4.us
  %_18.us = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %b.0, i64 %iter1.sroa.0.018.us
  %5 = getelementptr inbounds nuw i8, ptr %_18.us, i64 16
  %_37.us = load i64, ptr %5, align 8, !noundef !4
  %_39.us = icmp ult i64 %iter.sroa.0.020.us, %_37.us
  br i1 %_39.us, label %bb13.us, label %panic4

bb13.us:                                          ; preds = %bb5.us
  %6 = getelementptr inbounds nuw i8, ptr %_18.us, i64 8
  %_38.us = load ptr, ptr %6, align 8, !nonnull !4, !noundef !4
  %_17.us = getelementptr inbounds nuw i32, ptr %_38.us, i64 %iter.sroa.0.020.us
  store i32 1, ptr %_17.us, align 4
  br label %bb7.us

bb7.us:                                           ; preds = %bb13.us, %bb12.us
  %exitcond38.not = icmp eq i64 %1, %n
  br i1 %exitcond38.not, label %bb2.bb1.loopexit_crit_edge.us, label %bb10.us

bb2.bb1.loopexit_crit_edge.us:                    ; preds = %bb7.us
  %exitcond39.not = icmp eq i64 %0, %m
  br i1 %exitcond39.not, label %bb9, label %bb8.us

bb9:                                              ; preds = %bb2.bb1.loopexit_crit_edge.us, %bb8.lr.ph, %start
  ret void

panic:                                            ; preds = %bb10.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %a.1, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_d68943a610c5bef77ca2d6d7b22b0787) #7
  unreachable

panic2:                                           ; preds = %bb3.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %iter.sroa.0.020.us, i64 noundef %_31.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_b1e84d0676b474bf9779440c88eb71b1) #7
  unreachable

panic3:                                           ; preds = %bb4.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %iter1.sroa.0.018.us, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_23730ec2e2b949e5979cb24255540185) #7
  unreachable

panic4:                                           ; preds = %bb5.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %iter.sroa.0.020.us, i64 noundef %_37.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_176f9b782c8826e1cb38d12eb71fcae3) #7
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @product(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull readonly align 8 captures(none) %a.0, i64 noundef range(i64 0, 384307168202282326) %a.1, ptr noalias noundef nonnull readonly align 8 captures(none) %b.0, i64 noundef range(i64 0, 384307168202282326) %b.1, ptr noalias noundef nonnull readonly align 8 captures(none) %c.0, i64 noundef range(i64 0, 384307168202282326) %c.1) unnamed_addr #0 {
start:
  %_3065.not = icmp eq i64 %n, 0
  %_3439.not = icmp eq i64 %m, 0
  %or.cond = or i1 %_3065.not, %_3439.not
  %_3836.not = icmp eq i64 %p, 0
  %or.cond137 = or i1 %or.cond, %_3836.not
  br i1 %or.cond137, label %bb8, label %bb7.us.us

bb7.us.us:                                        ; preds = %start, %bb2.bb1.loopexit_crit_edge.split.us.split.us.us.us
  %iter.sroa.0.066.us.us = phi i64 [ %0, %bb2.bb1.loopexit_crit_edge.split.us.split.us.us.us ], [ 0, %start ]
  %0 = add nuw nsw i64 %iter.sroa.0.066.us.us, 1
  %_16.us.us = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %c.0, i64 %iter.sroa.0.066.us.us
  %1 = getelementptr inbounds nuw i8, ptr %_16.us.us, i64 8
  %2 = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %a.0, i64 %iter.sroa.0.066.us.us
  %3 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %4 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %exitcond118.not = icmp eq i64 %iter.sroa.0.066.us.us, %c.1
  br i1 %exitcond118.not, label %panic, label %bb9.lr.ph.split.us.split.us.us

bb9.lr.ph.split.us.split.us.us:                   ; preds = %bb7.us.us
  %5 = getelementptr inbounds nuw i8, ptr %_16.us.us, i64 16
  %_44.us.us.us = load i64, ptr %5, align 8, !noundef !4
  %exitcond119.not = icmp eq i64 %iter.sroa.0.066.us.us, %a.1
  br i1 %exitcond119.not, label %bb9.us, label %bb9.us.us.us.us

bb9.us.us.us.us:                                  ; preds = %bb9.lr.ph.split.us.split.us.us, %bb3.bb2.loopexit_crit_edge.us.us.us.us
  %iter1.sroa.0.040.us.us.us.us = phi i64 [ %6, %bb3.bb2.loopexit_crit_edge.us.us.us.us ], [ 0, %bb9.lr.ph.split.us.split.us.us ]
  %6 = add nuw i64 %iter1.sroa.0.040.us.us.us.us, 1
  %exitcond116.not = icmp eq i64 %iter1.sroa.0.040.us.us.us.us, %_44.us.us.us
  br i1 %exitcond116.not, label %panic3, label %bb11.lr.ph.split.split.us.us.us.us

bb11.us.us.us.us:                                 ; preds = %bb11.lr.ph.split.split.us.us.us.us, %bb16.us.us.us.us
  %_1338.us.us.us.us = phi i32 [ %_15.promoted.us.us.us.us, %bb11.lr.ph.split.split.us.us.us.us ], [ %_13.us.us.us.us, %bb16.us.us.us.us ]
  %iter2.sroa.0.037.us.us.us.us = phi i64 [ 0, %bb11.lr.ph.split.split.us.us.us.us ], [ %7, %bb16.us.us.us.us ]
  %7 = add nuw nsw i64 %iter2.sroa.0.037.us.us.us.us, 1
  %exitcond.not = icmp eq i64 %iter2.sroa.0.037.us.us.us.us, %_49.us.us.us.us
  br i1 %exitcond.not, label %panic5, label %bb14.us.us.us.us

bb14.us.us.us.us:                                 ; preds = %bb11.us.us.us.us
  %_50.us.us.us.us = load ptr, ptr %4, align 8, !nonnull !4, !noundef !4
  %_21.us.us.us.us = getelementptr inbounds nuw i32, ptr %_50.us.us.us.us, i64 %iter2.sroa.0.037.us.us.us.us
  %_20.us.us.us.us = load i32, ptr %_21.us.us.us.us, align 4, !noundef !4
  %exitcond114.not = icmp eq i64 %iter2.sroa.0.037.us.us.us.us, %b.1
  br i1 %exitcond114.not, label %panic6, label %bb6.us.us.us.us

bb6.us.us.us.us:                                  ; preds = %bb14.us.us.us.us
  %8 = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %b.0, i64 %iter2.sroa.0.037.us.us.us.us
  %9 = getelementptr inbounds nuw i8, ptr %8, i64 16
  %_54.us.us.us.us = load i64, ptr %9, align 8, !noundef !4
  %_56.us.us.us.us = icmp ult i64 %iter1.sroa.0.040.us.us.us.us, %_54.us.us.us.us
  br i1 %_56.us.us.us.us, label %bb16.us.us.us.us, label %panic7

bb16.us.us.us.us:                                 ; preds = %bb6.us.us.us.us
  %10 = getelementptr inbounds nuw i8, ptr %8, i64 8
  %_55.us.us.us.us = load ptr, ptr %10, align 8, !nonnull !4, !noundef !4
  %_25.us.us.us.us = getelementptr inbounds nuw i32, ptr %_55.us.us.us.us, i64 %iter1.sroa.0.040.us.us.us.us
  %_24.us.us.us.us = load i32, ptr %_25.us.us.us.us, align 4, !noundef !4
  %_19.us.us.us.us = xor i32 %_24.us.us.us.us, %_20.us.us.us.us
  %_13.us.us.us.us = add i32 %_19.us.us.us.us, %_1338.us.us.us.us
  store i32 %_13.us.us.us.us, ptr %_15.us.us.us.us, align 4
  %exitcond115.not = icmp eq i64 %7, %p
  br i1 %exitcond115.not, label %bb3.bb2.loopexit_crit_edge.us.us.us.us, label %bb11.us.us.us.us

bb3.bb2.loopexit_crit_edge.us.us.us.us:           ; preds = %bb16.us.us.us.us
  %exitcond117.not = icmp eq i64 %6, %m
  br i1 %exitcond117.not, label %bb2.bb1.loopexit_crit_edge.split.us.split.us.us.us, label %bb9.us.us.us.us

bb11.lr.ph.split.split.us.us.us.us:               ; preds = %bb9.us.us.us.us
  %_45.us.us.us.us = load ptr, ptr %1, align 8, !nonnull !4, !noundef !4
  %_15.us.us.us.us = getelementptr inbounds nuw i32, ptr %_45.us.us.us.us, i64 %iter1.sroa.0.040.us.us.us.us
  %_49.us.us.us.us = load i64, ptr %3, align 8, !noundef !4
  %_15.promoted.us.us.us.us = load i32, ptr %_15.us.us.us.us, align 4
  br label %bb11.us.us.us.us

bb2.bb1.loopexit_crit_edge.split.us.split.us.us.us: ; preds = %bb3.bb2.loopexit_crit_edge.us.us.us.us
  %exitcond120.not = icmp eq i64 %0, %n
  br i1 %exitcond120.not, label %bb8, label %bb7.us.us

bb8:                                              ; preds = %bb2.bb1.loopexit_crit_edge.split.us.split.us.us.us, %start
  ret void

bb9.us:                                           ; preds = %bb9.lr.ph.split.us.split.us.us
  %_46.us.not = icmp eq i64 %_44.us.us.us, 0
  br i1 %_46.us.not, label %panic3, label %panic4

panic:                                            ; preds = %bb7.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %c.1, i64 noundef %c.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_52f97dc5579e9b24cf4b3af3b2cff3b9) #7
  unreachable

panic3:                                           ; preds = %bb9.us.us.us.us, %bb9.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_44.us.us.us, i64 noundef %_44.us.us.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_33230d9e6e3250959953dbd918153287) #7
  unreachable

panic4:                                           ; preds = %bb9.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %a.1, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_470852cbaae248df464d1e75f66a2624) #7
  unreachable

panic5:                                           ; preds = %bb11.us.us.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_49.us.us.us.us, i64 noundef %_49.us.us.us.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7cd0165419fb1a7e99b094df50411614) #7
  unreachable

panic6:                                           ; preds = %bb14.us.us.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_38c226f56b5a156dff1e38c8ecd48d73) #7
  unreachable

panic7:                                           ; preds = %bb6.us.us.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %iter1.sroa.0.040.us.us.us.us, i64 noundef %_54.us.us.us.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_e4ea9eb3e50d12db60d4691be6b98583) #7
  unreachable
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define void @zipped(i64 noundef %_1, i64 noundef %_2, i64 noundef %_3, ptr noalias noundef nonnull readonly align 8 captures(none) %a.0, i64 noundef range(i64 0, 384307168202282326) %a.1, ptr noalias noundef nonnull readonly align 8 captures(none) %b.0, i64 noundef range(i64 0, 384307168202282326) %b.1) unnamed_addr #1 personality ptr @rust_eh_personality {
start:
  %_0.sroa.0.0.i.i.i = tail call noundef i64 @llvm.umin.i64(i64 range(i64 0, 384307168202282326) %b.1, i64 %a.1)
  %_2.i26.not = icmp eq i64 %_0.sroa.0.0.i.i.i, 0
  br i1 %_2.i26.not, label %bb5, label %bb4

bb2.loopexit:                                     ; preds = %bb8, %bb4
  %exitcond28.not = icmp eq i64 %0, %_0.sroa.0.0.i.i.i
  br i1 %exitcond28.not, label %bb5, label %bb4

bb4:                                              ; preds = %start, %bb2.loopexit
  %iter.sroa.8.027 = phi i64 [ %0, %bb2.loopexit ], [ 0, %start ]
  %0 = add nuw nsw i64 %iter.sroa.8.027, 1
  %_3.i.i = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %a.0, i64 %iter.sroa.8.027
  %_3.i1.i = getelementptr inbounds nuw %"alloc::vec::Vec<u32>", ptr %b.0, i64 %iter.sroa.8.027
  %1 = getelementptr inbounds nuw i8, ptr %_3.i.i, i64 8
  %_34 = load ptr, ptr %1, align 8, !nonnull !4, !noundef !4
  %2 = getelementptr inbounds nuw i8, ptr %_3.i.i, i64 16
  %_33 = load i64, ptr %2, align 8, !noundef !4
  %3 = getelementptr i8, ptr %_3.i1.i, i64 8
  %.val = load ptr, ptr %3, align 8, !nonnull !4, !noundef !4
  %4 = getelementptr i8, ptr %_3.i1.i, i64 16
  %.val3 = load i64, ptr %4, align 8, !noundef !4
  %_0.sroa.0.0.i.i.i4 = tail call noundef i64 @llvm.umin.i64(i64 %.val3, i64 %_33)
  %_2.i724.not = icmp eq i64 %_0.sroa.0.0.i.i.i4, 0
  br i1 %_2.i724.not, label %bb2.loopexit, label %bb8

bb5:                                              ; preds = %bb2.loopexit, %start
  ret void

bb8:                                              ; preds = %bb4, %bb8
  %iter1.sroa.8.025 = phi i64 [ %5, %bb8 ], [ 0, %bb4 ]
  %5 = add nuw i64 %iter1.sroa.8.025, 1
  %_3.i.i12 = getelementptr inbounds nuw i32, ptr %_34, i64 %iter1.sroa.8.025
  %_3.i1.i15 = getelementptr inbounds nuw i32, ptr %.val, i64 %iter1.sroa.8.025
  %_43 = load i32, ptr %_3.i.i12, align 4, !noundef !4
  %6 = load i32, ptr %_3.i1.i15, align 4, !noundef !4
  %7 = xor i32 %6, %_43
  store i32 %7, ptr %_3.i1.i15, align 4
  %exitcond.not = icmp eq i64 %5, %_0.sroa.0.0.i.i.i4
  br i1 %exitcond.not, label %bb2.loopexit, label %bb8
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #3

; <usize as core::fmt::Display>::fmt
; Function Attrs: nonlazybind uwtable
declare noundef zeroext i1 @_RNvXsi_NtNtNtCsgEmfK2I1SDS_4core3fmt3num3impjNtB9_7Display3fmt(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(8), ptr noalias noundef align 8 dereferenceable(24)) unnamed_addr #0

; core::panicking::panic_fmt
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull, ptr noundef nonnull, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #4

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #6

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nofree norecurse nosync nounwind nonlazybind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { cold noinline noreturn nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #5 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { noinline noreturn }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!4 = !{}
