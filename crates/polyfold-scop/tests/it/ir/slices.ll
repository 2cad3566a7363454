; ModuleID = 'slices.f0040b55f5118aa0-cgu.0'
source_filename = "slices.f0040b55f5118aa0-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_59149eeb649f39d9180425e3764054a3 = private unnamed_addr constant [79 x i8] c"/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/iter/range.rs\00", align 1
@alloc_8a7813f1a038cd71090e4a0dcbf8eae3 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_59149eeb649f39d9180425e3764054a3, [16 x i8] c"N\00\00\00\00\00\00\00\B2\01\00\00\01\00\00\00" }>, align 8
@alloc_a6e8913658d98d0dbd0444b57ddfd811 = private unnamed_addr constant [27 x i8] c"chunk size must be non-zero", align 1
@alloc_e02b30a1ae62c9b51ec9a8de7d378fd7 = private unnamed_addr constant [13 x i8] c"ir/slices.rs\00", align 1
@alloc_effbb24234915bd88d0f3356b5b05977 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\1C\00\00\00\14\00\00\00" }>, align 8
@alloc_223c9e94eed23029645b1b2134316b99 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\1C\00\00\00\1B\00\00\00" }>, align 8
@alloc_eec01b74d1a2c2261fc8fc36fbc9fd1c = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\1D\00\00\00,\00\00\00" }>, align 8
@alloc_00e30072455e02ab743b0c5b1efc22af = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\1C\00\00\00\11\00\00\00" }>, align 8
@alloc_26200f3bf09fd6f974a82af49ddcfbc4 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\15\00\00\00\0F\00\00\00" }>, align 8
@alloc_20447448c3926672cf9ac821f3694ebd = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\15\00\00\00\0D\00\00\00" }>, align 8
@alloc_82a9027df168f7239691a8e7fe5472fe = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00-\00\00\00\0B\00\00\00" }>, align 8
@alloc_e4f1225bee6692dd1fa900c0ec83b31b = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00-\00\00\00\09\00\00\00" }>, align 8
@alloc_9c35229578857739bcdc815c09768e66 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00&\00\00\00\17\00\00\00" }>, align 8
@alloc_feafe648e1683f3e5b85c3fbbb15aa54 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00&\00\00\00\15\00\00\00" }>, align 8
@alloc_f78d2ca48f96e4a4acce859e189a3900 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00&\00\00\00\0B\00\00\00" }>, align 8
@alloc_d8e576accdf706d9752a353925821ae8 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00&\00\00\00\09\00\00\00" }>, align 8
@alloc_acb2298296c34d742a1ce76e243bbc48 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\0C\00\00\00\0F\00\00\00" }>, align 8
@alloc_bb88315820d951958ae802d84880fb05 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\0C\00\00\00\0D\00\00\00" }>, align 8
@alloc_8ac50f01254718639d29cecc73171757 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\0A\00\00\00*\00\00\00" }>, align 8
@alloc_ef812c22a40edbeff03ab123a2d7ef98 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\0A\00\00\00(\00\00\00" }>, align 8
@alloc_da8722edddb20ba8c65c12562773cf39 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\0A\00\00\009\00\00\00" }>, align 8
@alloc_1bf7ab41523dc80233451c189a5934ea = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\00\0A\00\00\007\00\00\00" }>, align 8
@alloc_fc4b835322318136355639f5a93354ba = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\005\00\00\00\1F\00\00\00" }>, align 8
@alloc_fe15008f1b23d3e3023dfcf7892eb4ae = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\005\00\00\00\1D\00\00\00" }>, align 8
@alloc_670dc933cfee547af85bfe849b2e0268 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\005\00\00\00\0F\00\00\00" }>, align 8
@alloc_8aa290cdbbbf042e88be1fb47fb05344 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\005\00\00\00\0D\00\00\00" }>, align 8
@alloc_43c29a81e6013e4d161293de04955a2e = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\006\00\00\00\0F\00\00\00" }>, align 8
@alloc_7074ee2e3372fbc610501fdad95bc2ac = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_e02b30a1ae62c9b51ec9a8de7d378fd7, [16 x i8] c"\0C\00\00\00\00\00\00\006\00\00\00\0D\00\00\00" }>, align 8

; Function Attrs: nonlazybind uwtable
define void @chunks(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %0 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %n, i64 %m)
  %_9.0 = extractvalue { i64, i1 } %0, 0
  %_9.1 = extractvalue { i64, i1 } %0, 1
  br i1 %_9.1, label %panic, label %bb1

bb1:                                              ; preds = %start
  %_22.not = icmp ugt i64 %_9.0, %a.1
  br i1 %_22.not, label %bb11, label %bb9, !prof !3

panic:                                            ; preds = %start
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_effbb24234915bd88d0f3356b5b05977) #6
  unreachable

bb9:                                              ; preds = %bb1
  %1 = icmp eq i64 %m, 0
  br i1 %1, label %bb2.i, label %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit", !prof !4

bb2.i:                                            ; preds = %bb9
; call core::panicking::panic_fmt
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_a6e8913658d98d0dbd0444b57ddfd811, ptr noundef nonnull inttoptr (i64 55 to ptr), ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_223c9e94eed23029645b1b2134316b99) #6, !noalias !5
  unreachable

"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit": ; preds = %bb9
  %rem.i = urem i64 %_9.0, %m
  %fst_len.i = sub nuw nsw i64 %_9.0, %rem.i
  %_34.not8 = icmp ugt i64 %m, %fst_len.i
  br i1 %_34.not8, label %bb15, label %bb14.lr.ph

bb14.lr.ph:                                       ; preds = %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit"
  %_53 = icmp ugt i64 %p, %b.1
  %_56 = sub i64 %b.1, %p
  %_60 = getelementptr inbounds nuw i32, ptr %b.0, i64 %p
  %_0.sroa.0.0.i.i.i = tail call i64 @llvm.umin.i64(i64 range(i64 0, 2305843009213693952) %_56, i64 %m)
  br i1 %_53, label %bb16, label %bb14.lr.ph.split, !prof !4

bb14.lr.ph.split:                                 ; preds = %bb14.lr.ph
  %_2.i6.not = icmp eq i64 %b.1, %p
  br i1 %_2.i6.not, label %bb14, label %bb14.us

bb14.us:                                          ; preds = %bb14.lr.ph.split, %bb6.bb3.loopexit_crit_edge.us
  %iter.sroa.3.010.us = phi ptr [ %_40.us, %bb6.bb3.loopexit_crit_edge.us ], [ %a.0, %bb14.lr.ph.split ]
  %iter.sroa.5.09.us = phi i64 [ %_41.us, %bb6.bb3.loopexit_crit_edge.us ], [ %fst_len.i, %bb14.lr.ph.split ]
  br label %bb7.us

bb7.us:                                           ; preds = %bb14.us, %bb7.us
  %iter1.sroa.8.07.us = phi i64 [ 0, %bb14.us ], [ %2, %bb7.us ]
  %_3.i.i.us = getelementptr inbounds nuw i32, ptr %iter.sroa.3.010.us, i64 %iter1.sroa.8.07.us
  %_3.i1.i.us = getelementptr inbounds nuw i32, ptr %_60, i64 %iter1.sroa.8.07.us
  %2 = add nuw i64 %iter1.sroa.8.07.us, 1
  %_61.us = load i32, ptr %_3.i1.i.us, align 4, !noundef !9
  %3 = load i32, ptr %_3.i.i.us, align 4, !noundef !9
  %4 = xor i32 %3, %_61.us
  store i32 %4, ptr %_3.i.i.us, align 4
  %exitcond.not = icmp eq i64 %2, %_0.sroa.0.0.i.i.i
  br i1 %exitcond.not, label %bb6.bb3.loopexit_crit_edge.us, label %bb7.us

bb6.bb3.loopexit_crit_edge.us:                    ; preds = %bb7.us
  %_40.us = getelementptr inbounds nuw i32, ptr %iter.sroa.3.010.us, i64 %m
  %_41.us = sub nuw nsw i64 %iter.sroa.5.09.us, %m
  %_34.not.us = icmp ugt i64 %m, %_41.us
  br i1 %_34.not.us, label %bb15, label %bb14.us

bb11:                                             ; preds = %bb1
; call core::slice::index::slice_index_fail
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef 0, i64 noundef %_9.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_00e30072455e02ab743b0c5b1efc22af) #6
  unreachable

bb15:                                             ; preds = %bb6.bb3.loopexit_crit_edge.us, %bb14, %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit"
  ret void

bb14:                                             ; preds = %bb14.lr.ph.split, %bb14
  %iter.sroa.5.09 = phi i64 [ %_41, %bb14 ], [ %fst_len.i, %bb14.lr.ph.split ]
  %_41 = sub nuw nsw i64 %iter.sroa.5.09, %m
  %_34.not = icmp ugt i64 %m, %_41
  br i1 %_34.not, label %bb15, label %bb14

bb16:                                             ; preds = %bb14.lr.ph
; call core::slice::index::slice_index_fail
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef %p, i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_eec01b74d1a2c2261fc8fc36fbc9fd1c) #6
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @inclusive(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %_18 = xor i64 %p, %m
  %_17 = trunc i64 %_18 to i32
  br label %bb2.i

bb1.loopexit:                                     ; preds = %bb11, %bb3
  %_0.i6.not.i = icmp ugt i64 %iter.sroa.4.1, %n
  %or.cond = select i1 %iter.sroa.11.1, i1 true, i1 %_0.i6.not.i
  br i1 %or.cond, label %bb4, label %bb2.i

bb2.i:                                            ; preds = %start, %bb1.loopexit
  %not.iter.sroa.16.028 = phi i64 [ 0, %start ], [ 1, %bb1.loopexit ]
  %iter.sroa.4.027 = phi i64 [ 0, %start ], [ %iter.sroa.4.1, %bb1.loopexit ]
  %_4.0.i.i = add i64 %not.iter.sroa.16.028, %iter.sroa.4.027
  %_4.1.i.not.i = icmp ult i64 %_4.0.i.i, %iter.sroa.4.027
  br i1 %_4.1.i.not.i, label %bb4, label %bb5.i

bb5.i:                                            ; preds = %bb2.i
  %_3.i7.i = tail call noundef range(i8 -1, 2) i8 @llvm.ucmp.i8.i64(i64 %_4.0.i.i, i64 %n)
  switch i8 %_3.i7.i, label %bb31.i [
    i8 1, label %bb4
    i8 -1, label %bb10.i
    i8 0, label %bb3
  ]

bb31.i:                                           ; preds = %bb5.i
  unreachable

bb10.i:                                           ; preds = %bb5.i
  %_5.1.i.i = icmp eq i64 %_4.0.i.i, -1
  br i1 %_5.1.i.i, label %panic.i.i, label %_RNvXsF_NtNtCsgEmfK2I1SDS_4core4iter5rangejNtB5_4Step7forward.exit.i, !prof !4

panic.i.i:                                        ; preds = %bb10.i
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_8a7813f1a038cd71090e4a0dcbf8eae3) #6, !noalias !10
  unreachable

_RNvXsF_NtNtCsgEmfK2I1SDS_4core4iter5rangejNtB5_4Step7forward.exit.i: ; preds = %bb10.i
  %_5.0.i.i = add nuw i64 %_4.0.i.i, 1
  br label %bb3

bb3:                                              ; preds = %_RNvXsF_NtNtCsgEmfK2I1SDS_4core4iter5rangejNtB5_4Step7forward.exit.i, %bb5.i
  %iter.sroa.4.1 = phi i64 [ %_4.0.i.i, %bb5.i ], [ %_5.0.i.i, %_RNvXsF_NtNtCsgEmfK2I1SDS_4core4iter5rangejNtB5_4Step7forward.exit.i ]
  %iter.sroa.11.1 = phi i1 [ true, %bb5.i ], [ false, %_RNvXsF_NtNtCsgEmfK2I1SDS_4core4iter5rangejNtB5_4Step7forward.exit.i ]
  %_0.i.not.i25 = icmp eq i64 %_4.0.i.i, 0
  br i1 %_0.i.not.i25, label %bb1.loopexit, label %bb2.i10.lr.ph

bb2.i10.lr.ph:                                    ; preds = %bb3
  %_22.1 = icmp ugt i64 %_4.0.i.i, 1152921504606846975
  %_22.0 = shl nuw i64 %_4.0.i.i, 4
  br i1 %_22.1, label %panic, label %bb2.i10

bb4:                                              ; preds = %bb2.i, %bb5.i, %bb1.loopexit
  ret void

bb2.i10:                                          ; preds = %bb2.i10.lr.ph, %bb11
  %iter1.sroa.4.026 = phi i64 [ %spec.select, %bb11 ], [ %_4.0.i.i, %bb2.i10.lr.ph ]
  %_0.i3.i = icmp eq i64 %iter1.sroa.4.026, 1
  %_0.i4.i = add nsw i64 %iter1.sroa.4.026, -1
  %spec.select = select i1 %_0.i3.i, i64 1, i64 %_0.i4.i
  %_23.0 = add i64 %iter1.sroa.4.026, %_22.0
  %_23.1 = icmp ult i64 %_23.0, %_22.0
  br i1 %_23.1, label %panic2, label %bb10

panic:                                            ; preds = %bb2.i10.lr.ph
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_26200f3bf09fd6f974a82af49ddcfbc4) #6
  unreachable

panic2:                                           ; preds = %bb2.i10
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_26200f3bf09fd6f974a82af49ddcfbc4) #6
  unreachable

bb10:                                             ; preds = %bb2.i10
  %_24.0 = add i64 %_23.0, -1
  %_26 = icmp ult i64 %_24.0, %a.1
  br i1 %_26, label %bb11, label %panic4

bb11:                                             ; preds = %bb10
  %0 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_24.0
  %1 = load i32, ptr %0, align 4, !noundef !9
  %2 = xor i32 %1, %_17
  store i32 %2, ptr %0, align 4
  %_0.i.not.i = icmp eq i64 %spec.select, 0
  %or.cond23 = or i1 %_0.i3.i, %_0.i.not.i
  br i1 %or.cond23, label %bb1.loopexit, label %bb2.i10

panic4:                                           ; preds = %bb10
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_24.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_20447448c3926672cf9ac821f3694ebd) #6
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @indexed(i64 noundef %n, i64 noundef %_2, i64 noundef %_3, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 {
start:
  %_145.not = icmp eq i64 %n, 0
  br i1 %_145.not, label %bb5, label %bb4

bb5:                                              ; preds = %bb3, %start
  ret void

bb4:                                              ; preds = %start, %bb3
  %iter.sroa.0.06 = phi i64 [ %0, %bb3 ], [ 0, %start ]
  %0 = add nuw nsw i64 %iter.sroa.0.06, 1
  %exitcond.not = icmp eq i64 %iter.sroa.0.06, %b.1
  br i1 %exitcond.not, label %panic, label %bb2

bb2:                                              ; preds = %bb4
  %1 = getelementptr inbounds nuw i32, ptr %b.0, i64 %iter.sroa.0.06
  %_9 = load i32, ptr %1, align 4, !noundef !9
  %_8 = zext i32 %_9 to i64
  %_13 = icmp samesign ugt i64 %a.1, %_8
  br i1 %_13, label %bb3, label %panic1

panic:                                            ; preds = %bb4
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_82a9027df168f7239691a8e7fe5472fe) #6
  unreachable

bb3:                                              ; preds = %bb2
  %2 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_8
  %3 = load i32, ptr %2, align 4, !noundef !9
  %4 = xor i32 %3, 1
  store i32 %4, ptr %2, align 4
  %exitcond10.not = icmp eq i64 %0, %n
  br i1 %exitcond10.not, label %bb5, label %bb4

panic1:                                           ; preds = %bb2
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_8, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_e4f1225bee6692dd1fa900c0ec83b31b) #6
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @pooled(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 {
start:
  %_177.not = icmp eq i64 %n, 0
  br i1 %_177.not, label %bb7, label %bb6.lr.ph

bb6.lr.ph:                                        ; preds = %start
  %_10 = icmp eq i64 %m, 0
  br i1 %_10, label %panic, label %bb6.lr.ph.split

bb6.lr.ph.split:                                  ; preds = %bb6.lr.ph
  %_14 = icmp eq i64 %p, 0
  br i1 %_14, label %bb6.us, label %bb6

bb6.us:                                           ; preds = %bb6.lr.ph.split
  %_12.us.not = icmp eq i64 %b.1, 0
  br i1 %_12.us.not, label %panic1, label %bb3.us

bb3.us:                                           ; preds = %bb6.us
; call core::panicking::panic_const::panic_const_div_by_zero
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_div_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_f78d2ca48f96e4a4acce859e189a3900) #6
  unreachable

bb7:                                              ; preds = %bb5, %start
  ret void

bb6:                                              ; preds = %bb6.lr.ph.split, %bb5
  %iter.sroa.0.08 = phi i64 [ %0, %bb5 ], [ 0, %bb6.lr.ph.split ]
  %0 = add nuw i64 %iter.sroa.0.08, 1
  %_9 = urem i64 %iter.sroa.0.08, %m
  %_12 = icmp ult i64 %_9, %b.1
  br i1 %_12, label %bb3, label %panic1

panic:                                            ; preds = %bb6.lr.ph
; call core::panicking::panic_const::panic_const_rem_by_zero
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_rem_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_9c35229578857739bcdc815c09768e66) #6
  unreachable

bb3:                                              ; preds = %bb6
  %_13 = udiv i64 %iter.sroa.0.08, %p
  %_16 = icmp ult i64 %_13, %a.1
  br i1 %_16, label %bb5, label %panic3

panic1:                                           ; preds = %bb6, %bb6.us
  %.us-phi = phi i64 [ 0, %bb6.us ], [ %_9, %bb6 ]
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %.us-phi, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_feafe648e1683f3e5b85c3fbbb15aa54) #6
  unreachable

bb5:                                              ; preds = %bb3
  %1 = getelementptr inbounds nuw i32, ptr %b.0, i64 %_9
  %_8 = load i32, ptr %1, align 4, !noundef !9
  %2 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_13
  %3 = load i32, ptr %2, align 4, !noundef !9
  %4 = xor i32 %3, %_8
  store i32 %4, ptr %2, align 4
  %exitcond.not = icmp eq i64 %0, %n
  br i1 %exitcond.not, label %bb7, label %bb6

panic3:                                           ; preds = %bb3
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_13, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_d8e576accdf706d9752a353925821ae8) #6
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @product(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull readonly align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1, ptr noalias noundef nonnull writeonly align 4 captures(none) %c.0, i64 noundef range(i64 0, 2305843009213693952) %c.1) unnamed_addr #0 {
start:
  %_3647.not = icmp eq i64 %n, 0
  %_4030.not = icmp eq i64 %m, 0
  %or.cond = or i1 %_3647.not, %_4030.not
  br i1 %or.cond, label %bb14, label %bb13.lr.ph.split.us

bb13.lr.ph.split.us:                              ; preds = %start
  %_4427.not = icmp eq i64 %p, 0
  br i1 %_4427.not, label %bb13.us, label %bb13.us.us

bb13.us.us:                                       ; preds = %bb13.lr.ph.split.us, %bb2.bb1.loopexit_crit_edge.split.us.us.us
  %indvars.iv = phi i64 [ %indvars.iv.next, %bb2.bb1.loopexit_crit_edge.split.us.us.us ], [ 0, %bb13.lr.ph.split.us ]
  %iter.sroa.0.048.us.us = phi i64 [ %0, %bb2.bb1.loopexit_crit_edge.split.us.us.us ], [ 0, %bb13.lr.ph.split.us ]
  %0 = add nuw i64 %iter.sroa.0.048.us.us, 1
  %1 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter.sroa.0.048.us.us, i64 %p)
  %_19.1.us.us = extractvalue { i64, i1 } %1, 1
  %_19.0.us.us = extractvalue { i64, i1 } %1, 0
  %2 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter.sroa.0.048.us.us, i64 %m)
  %_32.0.us.us = extractvalue { i64, i1 } %2, 0
  br i1 %_19.1.us.us, label %panic5, label %bb15.lr.ph.split.us.split.us.us

bb15.us.us59.us:                                  ; preds = %bb15.lr.ph.split.us.split.us.us, %bb12.us.us.us
  %iter1.sroa.0.031.us.us60.us = phi i64 [ %3, %bb12.us.us.us ], [ 0, %bb15.lr.ph.split.us.split.us.us ]
  %3 = add nuw nsw i64 %iter1.sroa.0.031.us.us60.us, 1
  br label %bb5.us.us66.us

bb11.us.us.us:                                    ; preds = %bb9.us.us77.us
  %_33.0.us.us.us = add nuw nsw i64 %iter1.sroa.0.031.us.us60.us, %_32.0.us.us
  %_35.us.us.us = icmp ult i64 %_33.0.us.us.us, %c.1
  br i1 %_35.us.us.us, label %bb12.us.us.us, label %panic4

bb12.us.us.us:                                    ; preds = %bb11.us.us.us
  %4 = getelementptr inbounds nuw i32, ptr %c.0, i64 %_33.0.us.us.us
  store i32 %9, ptr %4, align 4
  %exitcond134.not = icmp eq i64 %3, %m
  br i1 %exitcond134.not, label %bb2.bb1.loopexit_crit_edge.split.us.us.us, label %bb15.us.us59.us

bb5.us.us66.us:                                   ; preds = %bb15.us.us59.us, %bb9.us.us77.us
  %iter2.sroa.0.029.us.us62.us = phi i64 [ 0, %bb15.us.us59.us ], [ %5, %bb9.us.us77.us ]
  %sum.sroa.0.028.us.us63.us = phi i32 [ 0, %bb15.us.us59.us ], [ %9, %bb9.us.us77.us ]
  %5 = add nuw nsw i64 %iter2.sroa.0.029.us.us62.us, 1
  %_20.0.us.us64.us = add nuw nsw i64 %iter2.sroa.0.029.us.us62.us, %_19.0.us.us
  %_22.us.us67.us = icmp ult i64 %_20.0.us.us64.us, %a.1
  br i1 %_22.us.us67.us, label %bb6.us.us68.us, label %panic7

bb6.us.us68.us:                                   ; preds = %bb5.us.us66.us
  %6 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_20.0.us.us64.us
  %_16.us.us69.us = load i32, ptr %6, align 4, !noundef !9
  %7 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter2.sroa.0.029.us.us62.us, i64 %m)
  %_26.1.us.us70.us = extractvalue { i64, i1 } %7, 1
  br i1 %_26.1.us.us70.us, label %panic8, label %bb7.us.us71.us

bb7.us.us71.us:                                   ; preds = %bb6.us.us68.us
  %_26.0.us.us72.us = extractvalue { i64, i1 } %7, 0
  %_27.0.us.us73.us = add i64 %_26.0.us.us72.us, %iter1.sroa.0.031.us.us60.us
  %_27.1.us.us74.us = icmp ult i64 %_27.0.us.us73.us, %_26.0.us.us72.us
  br i1 %_27.1.us.us74.us, label %panic9, label %bb8.us.us75.us

bb8.us.us75.us:                                   ; preds = %bb7.us.us71.us
  %_29.us.us76.us = icmp ult i64 %_27.0.us.us73.us, %b.1
  br i1 %_29.us.us76.us, label %bb9.us.us77.us, label %panic10

bb9.us.us77.us:                                   ; preds = %bb8.us.us75.us
  %8 = getelementptr inbounds nuw i32, ptr %b.0, i64 %_27.0.us.us73.us
  %_23.us.us78.us = load i32, ptr %8, align 4, !noundef !9
  %_15.us.us79.us = xor i32 %_23.us.us78.us, %_16.us.us69.us
  %9 = add i32 %_15.us.us79.us, %sum.sroa.0.028.us.us63.us
  %exitcond.not = icmp eq i64 %5, %p
  br i1 %exitcond.not, label %bb11.us.us.us, label %bb5.us.us66.us

bb2.bb1.loopexit_crit_edge.split.us.us.us:        ; preds = %bb12.us.us.us
  %indvars.iv.next = add i64 %indvars.iv, %p
  %exitcond135.not = icmp eq i64 %0, %n
  br i1 %exitcond135.not, label %bb14, label %bb13.us.us

bb15.lr.ph.split.us.split.us.us:                  ; preds = %bb13.us.us
  %_32.1.us.us = extractvalue { i64, i1 } %2, 1
  br i1 %_32.1.us.us, label %bb5.us.us, label %bb15.us.us59.us

bb13.us:                                          ; preds = %bb13.lr.ph.split.us, %bb2.bb1.loopexit_crit_edge.split.us57
  %iter.sroa.0.048.us = phi i64 [ %10, %bb2.bb1.loopexit_crit_edge.split.us57 ], [ 0, %bb13.lr.ph.split.us ]
  %10 = add nuw i64 %iter.sroa.0.048.us, 1
  %11 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter.sroa.0.048.us, i64 %m)
  %_32.1.us = extractvalue { i64, i1 } %11, 1
  %_32.0.us = extractvalue { i64, i1 } %11, 0
  br i1 %_32.1.us, label %panic, label %bb11.us53

bb11.us53:                                        ; preds = %bb13.us, %bb12.us55
  %iter1.sroa.0.031.us50 = phi i64 [ %12, %bb12.us55 ], [ 0, %bb13.us ]
  %_33.0.us51 = add nuw nsw i64 %iter1.sroa.0.031.us50, %_32.0.us
  %_35.us54 = icmp ult i64 %_33.0.us51, %c.1
  br i1 %_35.us54, label %bb12.us55, label %panic4

bb12.us55:                                        ; preds = %bb11.us53
  %12 = add nuw nsw i64 %iter1.sroa.0.031.us50, 1
  %13 = getelementptr inbounds nuw i32, ptr %c.0, i64 %_33.0.us51
  store i32 0, ptr %13, align 4
  %exitcond149.not = icmp eq i64 %12, %m
  br i1 %exitcond149.not, label %bb2.bb1.loopexit_crit_edge.split.us57, label %bb11.us53

bb2.bb1.loopexit_crit_edge.split.us57:            ; preds = %bb12.us55
  %exitcond150.not = icmp eq i64 %10, %n
  br i1 %exitcond150.not, label %bb14, label %bb13.us

bb14:                                             ; preds = %bb2.bb1.loopexit_crit_edge.split.us.us.us, %bb2.bb1.loopexit_crit_edge.split.us57, %start
  ret void

bb5.us.us:                                        ; preds = %bb15.lr.ph.split.us.split.us.us, %bb9.us.us
  %iter2.sroa.0.029.us.us = phi i64 [ %14, %bb9.us.us ], [ 0, %bb15.lr.ph.split.us.split.us.us ]
  %14 = add nuw nsw i64 %iter2.sroa.0.029.us.us, 1
  %_20.0.us.us = add nuw nsw i64 %iter2.sroa.0.029.us.us, %_19.0.us.us
  %_22.us.us = icmp ult i64 %_20.0.us.us, %a.1
  br i1 %_22.us.us, label %bb6.us.us, label %panic7

bb6.us.us:                                        ; preds = %bb5.us.us
  %15 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter2.sroa.0.029.us.us, i64 %m)
  %_26.1.us.us = extractvalue { i64, i1 } %15, 1
  br i1 %_26.1.us.us, label %panic8, label %bb8.us.us

bb8.us.us:                                        ; preds = %bb6.us.us
  %_26.0.us.us = extractvalue { i64, i1 } %15, 0
  %_29.us.us = icmp ult i64 %_26.0.us.us, %b.1
  br i1 %_29.us.us, label %bb9.us.us, label %panic10

bb9.us.us:                                        ; preds = %bb8.us.us
  %exitcond146.not = icmp eq i64 %14, %p
  br i1 %exitcond146.not, label %panic, label %bb5.us.us

panic:                                            ; preds = %bb9.us.us, %bb13.us
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_acb2298296c34d742a1ce76e243bbc48) #6
  unreachable

panic4:                                           ; preds = %bb11.us.us.us, %bb11.us53
  %.us-phi = phi i64 [ %_33.0.us51, %bb11.us53 ], [ %_33.0.us.us.us, %bb11.us.us.us ]
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %.us-phi, i64 noundef %c.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_bb88315820d951958ae802d84880fb05) #6
  unreachable

panic5:                                           ; preds = %bb13.us.us
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_8ac50f01254718639d29cecc73171757) #6
  unreachable

panic7:                                           ; preds = %bb5.us.us66.us, %bb5.us.us
  %umax = tail call i64 @llvm.umax.i64(i64 %a.1, i64 %indvars.iv)
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %umax, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_ef812c22a40edbeff03ab123a2d7ef98) #6
  unreachable

panic8:                                           ; preds = %bb6.us.us68.us, %bb6.us.us
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_da8722edddb20ba8c65c12562773cf39) #6
  unreachable

panic9:                                           ; preds = %bb7.us.us71.us
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_da8722edddb20ba8c65c12562773cf39) #6
  unreachable

panic10:                                          ; preds = %bb8.us.us75.us, %bb8.us.us
  %.us-phi35 = phi i64 [ %_26.0.us.us, %bb8.us.us ], [ %_27.0.us.us73.us, %bb8.us.us75.us ]
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %.us-phi35, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_1bf7ab41523dc80233451c189a5934ea) #6
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @triangles(i64 noundef %n, i64 noundef %_2, i64 noundef %_3, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 {
start:
  %_3533.not = icmp eq i64 %n, 0
  br i1 %_3533.not, label %bb16, label %bb15.lr.ph

bb15.lr.ph:                                       ; preds = %start
  %0 = add i64 %n, 1
  br label %bb17.lr.ph

bb1.loopexit:                                     ; preds = %bb14
  %indvars.iv.next = add i64 %indvars.iv, %0
  %indvars.iv.next53 = add i64 %indvars.iv52, %n
  %exitcond54.not = icmp eq i64 %1, %n
  br i1 %exitcond54.not, label %bb16, label %bb17.lr.ph

bb16:                                             ; preds = %bb1.loopexit, %start
  ret void

bb17.lr.ph:                                       ; preds = %bb1.loopexit, %bb15.lr.ph
  %indvars.iv52 = phi i64 [ 0, %bb15.lr.ph ], [ %indvars.iv.next53, %bb1.loopexit ]
  %indvars.iv = phi i64 [ 0, %bb15.lr.ph ], [ %indvars.iv.next, %bb1.loopexit ]
  %iter.sroa.0.034 = phi i64 [ 0, %bb15.lr.ph ], [ %1, %bb1.loopexit ]
  %1 = add nuw i64 %iter.sroa.0.034, 1
  %2 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter.sroa.0.034, i64 %n)
  %_14.1 = extractvalue { i64, i1 } %2, 1
  %_14.0 = extractvalue { i64, i1 } %2, 0
  br i1 %_14.1, label %panic, label %bb17.preheader

bb17.preheader:                                   ; preds = %bb17.lr.ph
  %_15.1 = icmp ult i64 %indvars.iv, %indvars.iv52
  br label %bb17

bb17:                                             ; preds = %bb17.preheader, %bb14
  %iter1.sroa.0.032 = phi i64 [ %3, %bb14 ], [ %iter.sroa.0.034, %bb17.preheader ]
  %3 = add i64 %iter1.sroa.0.032, 1
  %_15.0 = add i64 %iter1.sroa.0.032, %_14.0
  br i1 %_15.1, label %panic2, label %bb4

panic:                                            ; preds = %bb17.lr.ph
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_fc4b835322318136355639f5a93354ba) #6
  unreachable

bb4:                                              ; preds = %bb17
  %_17 = icmp ult i64 %_15.0, %a.1
  br i1 %_17, label %bb5, label %panic3

panic2:                                           ; preds = %bb17
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_fc4b835322318136355639f5a93354ba) #6
  unreachable

bb5:                                              ; preds = %bb4
  %4 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_15.0
  %_11 = load i32, ptr %4, align 4, !noundef !9
  %_10 = lshr i32 %_11, 1
  %5 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter1.sroa.0.032, i64 %n)
  %_20.1 = extractvalue { i64, i1 } %5, 1
  br i1 %_20.1, label %panic4, label %bb6

panic3:                                           ; preds = %bb4
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_15.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_fe15008f1b23d3e3023dfcf7892eb4ae) #6
  unreachable

bb6:                                              ; preds = %bb5
  %_20.0 = extractvalue { i64, i1 } %5, 0
  %_21.0 = add i64 %_20.0, %iter.sroa.0.034
  %_21.1 = icmp ult i64 %_21.0, %_20.0
  br i1 %_21.1, label %panic5, label %bb7

panic4:                                           ; preds = %bb5
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_670dc933cfee547af85bfe849b2e0268) #6
  unreachable

bb7:                                              ; preds = %bb6
  %_22 = icmp ult i64 %_21.0, %a.1
  br i1 %_22, label %bb9, label %panic6

panic5:                                           ; preds = %bb6
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_670dc933cfee547af85bfe849b2e0268) #6
  unreachable

panic6:                                           ; preds = %bb7
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_21.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_8aa290cdbbbf042e88be1fb47fb05344) #6
  unreachable

bb9:                                              ; preds = %bb7
  %6 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_21.0
  %7 = load i32, ptr %6, align 4, !noundef !9
  %8 = xor i32 %7, %_10
  store i32 %8, ptr %6, align 4
  %_26.0 = sub nuw i64 %iter1.sroa.0.032, %iter.sroa.0.034
  %9 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %_26.0, i64 %n)
  %_27.1 = extractvalue { i64, i1 } %9, 1
  br i1 %_27.1, label %panic8, label %bb11

panic8:                                           ; preds = %bb9
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_43c29a81e6013e4d161293de04955a2e) #6
  unreachable

bb11:                                             ; preds = %bb9
  %_27.0 = extractvalue { i64, i1 } %9, 0
  %10 = xor i64 %iter1.sroa.0.032, -1
  %_31.0 = add i64 %n, %10
  %_32.0 = add i64 %_27.0, %_31.0
  %_32.1 = icmp ult i64 %_32.0, %_27.0
  br i1 %_32.1, label %panic11, label %bb13

bb13:                                             ; preds = %bb11
  %_34 = icmp ult i64 %_32.0, %b.1
  br i1 %_34, label %bb14, label %panic12

panic11:                                          ; preds = %bb11
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_43c29a81e6013e4d161293de04955a2e) #6
  unreachable

bb14:                                             ; preds = %bb13
  %11 = getelementptr inbounds nuw i32, ptr %b.0, i64 %_32.0
  %12 = load i32, ptr %11, align 4, !noundef !9
  %13 = xor i32 %12, 1
  store i32 %13, ptr %11, align 4
  %exitcond.not = icmp eq i64 %3, %n
  br i1 %exitcond.not, label %bb1.loopexit, label %bb17

panic12:                                          ; preds = %bb13
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_32.0, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7074ee2e3372fbc610501fdad95bc2ac) #6
  unreachable
}

; core::panicking::panic_const::panic_const_add_overflow
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i8 -1, 2) i8 @llvm.ucmp.i8.i64(i64, i64) #2

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #3

; core::panicking::panic_fmt
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull, ptr noundef nonnull, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

; core::panicking::panic_const::panic_const_rem_by_zero
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_rem_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64) #2

; core::panicking::panic_const::panic_const_mul_overflow
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

; core::slice::index::slice_index_fail
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef, i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #4

; core::panicking::panic_const::panic_const_div_by_zero
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_div_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #5

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { cold noinline noreturn nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #5 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { noinline noreturn }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{!"branch_weights", i32 4001, i32 4000000}
!4 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!5 = !{!6, !8}
!6 = distinct !{!6, !7, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %_0"}
!7 = distinct !{!7, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE"}
!8 = distinct !{!8, !7, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %self.0"}
!9 = !{}
!10 = !{!11}
!11 = distinct !{!11, !12, !"_ZN4core4iter5range110_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..RangeInclusive$LT$A$GT$$GT$3nth17h5c6d605f75f3815cE: %self"}
!12 = distinct !{!12, !"_ZN4core4iter5range110_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..RangeInclusive$LT$A$GT$$GT$3nth17h5c6d605f75f3815cE"}
