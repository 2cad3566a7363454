; ModuleID = 'slices.f0040b55f5118aa0-cgu.0'
source_filename = "slices.f0040b55f5118aa0-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_59149eeb649f39d9180425e3764054a3 = private unnamed_addr constant [79 x i8] c"/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/iter/range.rs\00", align 1
@alloc_8a7813f1a038cd71090e4a0dcbf8eae3 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_59149eeb649f39d9180425e3764054a3, [16 x i8] c"N\00\00\00\00\00\00\00\B2\01\00\00\01\00\00\00" }>, align 8
@alloc_a29035eaaf9428fc6bb3bd1cdac57179 = private unnamed_addr constant [90 x i8] c"/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/iter/adapters/step_by.rs\00", align 1
@alloc_4aead6e2018a46d0df208d5729447de7 = private unnamed_addr constant [27 x i8] c"assertion failed: step != 0", align 1
@alloc_c7baa26b60c90f85c8064a305f54009b = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_a29035eaaf9428fc6bb3bd1cdac57179, [16 x i8] c"Y\00\00\00\00\00\00\00#\00\00\00\09\00\00\00" }>, align 8
@alloc_d1084648e479974e70c9329824bf76f9 = private unnamed_addr constant [9 x i8] c"mid > len", align 1
@alloc_a6e8913658d98d0dbd0444b57ddfd811 = private unnamed_addr constant [27 x i8] c"chunk size must be non-zero", align 1
@alloc_63229798ca6e8b951457aeba9b1c6cb4 = private unnamed_addr constant [10 x i8] c"slices.rs\00", align 1
@alloc_4c2a0d845007c63eb931e811149b3776 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00Z\00\00\00\1B\00\00\00" }>, align 8
@alloc_b670c2cd21aece28487b26486eb025fa = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00Z\00\00\00\09\00\00\00" }>, align 8
@alloc_b0b5a4c3444391dfbee96a26eab6a3e6 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\1C\00\00\00\14\00\00\00" }>, align 8
@alloc_25bb96713915a0ca7175c2025f193cd6 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\1C\00\00\00\1B\00\00\00" }>, align 8
@alloc_ec020bf86cab74757e2af8bfcfef3add = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\1D\00\00\00,\00\00\00" }>, align 8
@alloc_7bb452e5bb28a88e4944aedd6cc71501 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\1C\00\00\00\11\00\00\00" }>, align 8
@alloc_c2ea18b5ea54488069fb6581bde044a3 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00S\00\00\00\09\00\00\00" }>, align 8
@alloc_33b79377c5aadbff69cd66d8636f9e02 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00S\00\00\00\1C\00\00\00" }>, align 8
@alloc_7f5f5f6189e4fc1f51d0af4b7f56ed4d = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00G\00\00\00-\00\00\00" }>, align 8
@alloc_bd5391578cc9d35a5ec7725810a31e6a = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00G\00\00\00 \00\00\00" }>, align 8
@alloc_9bbd6183e804eb63840a03865c1232a6 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00H\00\00\00\1A\00\00\00" }>, align 8
@alloc_9cfd7e0f08f7fd0028d414acef0eba8e = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00I\00\00\005\00\00\00" }>, align 8
@alloc_0677f132455b3245b4c503590e89dc0b = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00I\00\00\004\00\00\00" }>, align 8
@alloc_56de19c87a957a7d68918903c1093db8 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\15\00\00\00\0F\00\00\00" }>, align 8
@alloc_52af14bd48ee4290c8ded8cc6fee1252 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\15\00\00\00\0D\00\00\00" }>, align 8
@alloc_28b9f0048d5a9a82d3c32eee08aa87af = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00-\00\00\00\0B\00\00\00" }>, align 8
@alloc_799ae6b1066f4237380e1f9636346f24 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00-\00\00\00\09\00\00\00" }>, align 8
@alloc_acaa4f6c9494f65680cc1b464cd35e93 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00&\00\00\00\17\00\00\00" }>, align 8
@alloc_e498f641bbeecfbe89be73b6be61fff0 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00&\00\00\00\15\00\00\00" }>, align 8
@alloc_a2d5db795267cba9076545c705c074ea = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00&\00\00\00\0B\00\00\00" }>, align 8
@alloc_cbce0af40b8d5dd17aaa16173cf1ebc9 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00&\00\00\00\09\00\00\00" }>, align 8
@alloc_d6f201991e385bd2c6fbd84e24c78f38 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\0C\00\00\00\0F\00\00\00" }>, align 8
@alloc_3a477552d4afe96fa14c28e7bfc6c335 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\0C\00\00\00\0D\00\00\00" }>, align 8
@alloc_5619a339c71e0482b0afbc85dc1d97ee = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\0A\00\00\00*\00\00\00" }>, align 8
@alloc_b89f98abe7f1b039af2ce7f5c6b130e9 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\0A\00\00\00(\00\00\00" }>, align 8
@alloc_a1bbf6466a41d5e4a8e62097d811b253 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\0A\00\00\009\00\00\00" }>, align 8
@alloc_bd59fa168c43f756ee6f9ea5f64cd461 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00\0A\00\00\007\00\00\00" }>, align 8
@alloc_8f25c6b05cd7203584deb88be6283a49 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00=\00\00\00\12\00\00\00" }>, align 8
@alloc_2ea1840a1bede08629ecaed82bde3fb4 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\00`\00\00\00\12\00\00\00" }>, align 8
@alloc_cda5b9e328f63236f13373615412b611 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\005\00\00\00\1F\00\00\00" }>, align 8
@alloc_39e87798a178b33a9b747e936657469b = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\005\00\00\00\1D\00\00\00" }>, align 8
@alloc_4698e3f4cb256c694cc6aaaff8f3bbff = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\005\00\00\00\0F\00\00\00" }>, align 8
@alloc_9f7cff46e14233c37647e2bbdf74adda = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\005\00\00\00\0D\00\00\00" }>, align 8
@alloc_3e2050cc026a19e16355057f6a51b661 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\006\00\00\00\0F\00\00\00" }>, align 8
@alloc_95fd32b07fd1a402631385b93f76e3e4 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_63229798ca6e8b951457aeba9b1c6cb4, [16 x i8] c"\09\00\00\00\00\00\00\006\00\00\00\0D\00\00\00" }>, align 8

; Function Attrs: nonlazybind uwtable
define void @bytes(i64 noundef %n, i64 noundef %_2, i64 noundef %_3, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 1 captures(none) %b.0, i64 noundef range(i64 0, -9223372036854775808) %b.1) unnamed_addr #0 {
start:
  %_166.not = icmp eq i64 %n, 0
  br i1 %_166.not, label %bb6, label %bb5

bb6:                                              ; preds = %bb4, %start
  ret void

bb5:                                              ; preds = %start, %bb4
  %iter.sroa.0.07 = phi i64 [ %0, %bb4 ], [ 0, %start ]
  %0 = add nuw i64 %iter.sroa.0.07, 1
  %exitcond.not = icmp eq i64 %iter.sroa.0.07, %b.1
  br i1 %exitcond.not, label %panic, label %bb2

bb2:                                              ; preds = %bb5
  %1 = getelementptr inbounds nuw i8, ptr %b.0, i64 %iter.sroa.0.07
  %_10 = load i8, ptr %1, align 1, !noundef !3
  %_9 = zext i8 %_10 to i64
  %_13.0 = add nuw i64 %iter.sroa.0.07, %_9
  %_15 = icmp ult i64 %_13.0, %a.1
  br i1 %_15, label %bb4, label %panic2

panic:                                            ; preds = %bb5
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_4c2a0d845007c63eb931e811149b3776) #7
  unreachable

bb4:                                              ; preds = %bb2
  %2 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_13.0
  %3 = load i32, ptr %2, align 4, !noundef !3
  %4 = xor i32 %3, 1
  store i32 %4, ptr %2, align 4
  %exitcond11.not = icmp eq i64 %0, %n
  br i1 %exitcond11.not, label %bb6, label %bb5

panic2:                                           ; preds = %bb2
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_13.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_b670c2cd21aece28487b26486eb025fa) #7
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @chunks(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %0 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %n, i64 %m)
  %_9.0 = extractvalue { i64, i1 } %0, 0
  %_9.1 = extractvalue { i64, i1 } %0, 1
  br i1 %_9.1, label %panic, label %bb1

bb1:                                              ; preds = %start
  %_22.not = icmp ugt i64 %_9.0, %a.1
  br i1 %_22.not, label %bb11, label %bb9, !prof !4

panic:                                            ; preds = %start
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_b0b5a4c3444391dfbee96a26eab6a3e6) #7
  unreachable

bb9:                                              ; preds = %bb1
  %1 = icmp eq i64 %m, 0
  br i1 %1, label %bb2.i, label %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit", !prof !5

bb2.i:                                            ; preds = %bb9
; call core::panicking::panic_fmt
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_a6e8913658d98d0dbd0444b57ddfd811, ptr noundef nonnull inttoptr (i64 55 to ptr), ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_25bb96713915a0ca7175c2025f193cd6) #7, !noalias !6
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
  br i1 %_53, label %bb16, label %bb14.lr.ph.split, !prof !5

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
  %_61.us = load i32, ptr %_3.i1.i.us, align 4, !noundef !3
  %3 = load i32, ptr %_3.i.i.us, align 4, !noundef !3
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef 0, i64 noundef %_9.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7bb452e5bb28a88e4944aedd6cc71501) #7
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef %p, i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_ec020bf86cab74757e2af8bfcfef3add) #7
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @columns(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull writeonly align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(address, read_provenance) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %_155.not = icmp eq i64 %p, 0
  br i1 %_155.not, label %bb5, label %bb4.lr.ph

bb4.lr.ph:                                        ; preds = %start
  %0 = icmp eq i64 %m, 0
  %_30.idx = shl nuw nsw i64 %b.1, 2
  %_30 = getelementptr inbounds nuw i8, ptr %b.0, i64 %_30.idx
  %_6.i = add i64 %m, -1
  %1 = ptrtoint ptr %_30 to i64
  br i1 %0, label %bb7.us, label %bb4.preheader, !prof !5

bb4.preheader:                                    ; preds = %bb4.lr.ph
  %2 = add nuw nsw i64 %b.1, 1
  %_2314.not.i = icmp eq i64 %n, 0
  br label %bb4

bb7.us:                                           ; preds = %bb4.lr.ph
; call core::panicking::panic
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking5panic(ptr noalias noundef nonnull readonly align 1 captures(address, read_provenance) @alloc_4aead6e2018a46d0df208d5729447de7, i64 noundef 27, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_c7baa26b60c90f85c8064a305f54009b) #8, !noalias !10
  unreachable

bb5:                                              ; preds = %bb3, %start
  ret void

bb4:                                              ; preds = %bb4.preheader, %bb3
  %iter.sroa.0.06 = phi i64 [ %3, %bb3 ], [ 0, %bb4.preheader ]
  %3 = add nuw nsw i64 %iter.sroa.0.06, 1
  %exitcond = icmp eq i64 %iter.sroa.0.06, %2
  br i1 %exitcond, label %bb6, label %bb7, !prof !5

bb7:                                              ; preds = %bb4
  %_26.idx = shl nuw nsw i64 %iter.sroa.0.06, 2
  %4 = icmp samesign eq i64 %_30.idx, %_26.idx
  br i1 %4, label %"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E.exit", label %bb5.i

bb5.i:                                            ; preds = %bb7
  %5 = xor i64 %iter.sroa.0.06, -1
  %self4.i.i.i.i = add nsw i64 %b.1, %5
  %_20.i.i.i.i = udiv i64 %self4.i.i.i.i, %m
  %6 = add nuw nsw i64 %_20.i.i.i.i, 1
  %7 = tail call i64 @llvm.umin.i64(i64 %6, i64 %n)
  br i1 %_2314.not.i, label %"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E.exit", label %bb20.i.preheader

bb20.i.preheader:                                 ; preds = %bb5.i
  %_26 = getelementptr inbounds nuw i8, ptr %b.0, i64 %_26.idx
  br label %bb20.i

bb20.i:                                           ; preds = %bb20.i.preheader, %bb20.i
  %_3.i.i.i = phi i64 [ %_6.i, %bb20.i ], [ 0, %bb20.i.preheader ]
  %accum.sroa.0.118.i = phi i32 [ %_0.i.i, %bb20.i ], [ 0, %bb20.i.preheader ]
  %iter.sroa.0.017.i = phi i64 [ %_27.i, %bb20.i ], [ 0, %bb20.i.preheader ]
  %subtracted.i.i.i1315.i = phi ptr [ %_44.i.i.i.i, %bb20.i ], [ %_26, %bb20.i.preheader ]
  %_27.i = add nuw i64 %iter.sroa.0.017.i, 1
  %_0.i.i.i.i = icmp ult i64 %iter.sroa.0.017.i, %n
  tail call void @llvm.assume(i1 %_0.i.i.i.i)
  %8 = ptrtoint ptr %subtracted.i.i.i1315.i to i64
  %9 = sub nuw i64 %1, %8
  %10 = lshr exact i64 %9, 2
  %_3.not.i.i.i.i = icmp ult i64 %_3.i.i.i, %10
  %_32.i.i.i.i = getelementptr inbounds nuw i32, ptr %subtracted.i.i.i1315.i, i64 %_3.i.i.i
  %_44.i.i.i.i = getelementptr inbounds nuw i8, ptr %_32.i.i.i.i, i64 4
  tail call void @llvm.assume(i1 %_3.not.i.i.i.i)
  %.val.i = load i32, ptr %_32.i.i.i.i, align 4, !noalias !13, !noundef !3
  %_0.i.i = xor i32 %.val.i, %accum.sroa.0.118.i
  %exitcond.not.i = icmp eq i64 %_27.i, %7
  br i1 %exitcond.not.i, label %"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E.exit", label %bb20.i

"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E.exit": ; preds = %bb20.i, %bb7, %bb5.i
  %accum.sroa.0.1.lcssa.i = phi i32 [ 0, %bb5.i ], [ 0, %bb7 ], [ %_0.i.i, %bb20.i ]
  %exitcond9.not = icmp eq i64 %iter.sroa.0.06, %a.1
  br i1 %exitcond9.not, label %panic, label %bb3

bb6:                                              ; preds = %bb4
; call core::slice::index::slice_index_fail
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef %2, i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_33b79377c5aadbff69cd66d8636f9e02) #7
  unreachable

bb3:                                              ; preds = %"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E.exit"
  %11 = getelementptr inbounds nuw i32, ptr %a.0, i64 %iter.sroa.0.06
  store i32 %accum.sroa.0.1.lcssa.i, ptr %11, align 4
  %exitcond10.not = icmp eq i64 %3, %p
  br i1 %exitcond10.not, label %bb5, label %bb4

panic:                                            ; preds = %"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E.exit"
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %a.1, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_c2ea18b5ea54488069fb6581bde044a3) #7
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @eliminated(i64 noundef %n, i64 noundef %m, i64 noundef %_3, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %_2921.not = icmp eq i64 %n, 0
  br i1 %_2921.not, label %bb14, label %bb13.lr.ph

bb13.lr.ph:                                       ; preds = %start
  %0 = icmp eq i64 %m, 0
  br i1 %0, label %bb2.i, label %bb13, !prof !5

bb1.loopexit:                                     ; preds = %bb10.bb7.loopexit_crit_edge.us, %bb15, %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E.exit"
  %exitcond28.not = icmp eq i64 %1, %n
  br i1 %exitcond28.not, label %bb14, label %bb13

bb14:                                             ; preds = %bb1.loopexit, %start
  ret void

bb13:                                             ; preds = %bb13.lr.ph, %bb1.loopexit
  %iter2.sroa.0.022 = phi i64 [ %1, %bb1.loopexit ], [ 0, %bb13.lr.ph ]
  %1 = add nuw i64 %iter2.sroa.0.022, 1
  %2 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %1, i64 %m)
  %_13.1 = extractvalue { i64, i1 } %2, 1
  br i1 %_13.1, label %panic3, label %bb4

bb4:                                              ; preds = %bb13
  %_13.0 = extractvalue { i64, i1 } %2, 0
  %_6.not.i = icmp ugt i64 %_13.0, %a.1
  br i1 %_6.not.i, label %bb3.i, label %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E.exit", !prof !5

bb3.i:                                            ; preds = %bb4
; call core::panicking::panic_fmt
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_d1084648e479974e70c9329824bf76f9, ptr noundef nonnull inttoptr (i64 19 to ptr), ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_bd5391578cc9d35a5ec7725810a31e6a) #7, !noalias !16
  unreachable

"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E.exit": ; preds = %bb4
  %len.i.i = sub nuw nsw i64 %a.1, %_13.0
  %data.i.i = getelementptr inbounds nuw i32, ptr %a.0, i64 %_13.0
  %rem.i = urem i64 %len.i.i, %m
  %fst_len.i = sub nuw nsw i64 %len.i.i, %rem.i
  %_37.not18 = icmp ugt i64 %m, %fst_len.i
  br i1 %_37.not18, label %bb1.loopexit, label %bb15.lr.ph

bb2.i:                                            ; preds = %bb13.lr.ph
; call core::panicking::panic_fmt
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_a6e8913658d98d0dbd0444b57ddfd811, ptr noundef nonnull inttoptr (i64 55 to ptr), ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_9bbd6183e804eb63840a03865c1232a6) #7, !noalias !20
  unreachable

bb15.lr.ph:                                       ; preds = %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E.exit"
  %3 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter2.sroa.0.022, i64 %m)
  %_22.0 = extractvalue { i64, i1 } %3, 0
  %_22.1 = extractvalue { i64, i1 } %3, 1
  %_63 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_22.0
  %_2.i16.not = icmp eq i64 %_13.0, %_22.0
  br i1 %_22.1, label %panic4, label %bb15.lr.ph.split

bb15.lr.ph.split:                                 ; preds = %bb15.lr.ph
  %_56 = icmp ugt i64 %_22.0, %_13.0
  br i1 %_56, label %bb17, label %bb15.lr.ph.split.split, !prof !5

bb15.lr.ph.split.split:                           ; preds = %bb15.lr.ph.split
  br i1 %_2.i16.not, label %bb15, label %bb15.us

bb15.us:                                          ; preds = %bb15.lr.ph.split.split, %bb10.bb7.loopexit_crit_edge.us
  %iter.sroa.5.020.us = phi i64 [ %_44.us, %bb10.bb7.loopexit_crit_edge.us ], [ %fst_len.i, %bb15.lr.ph.split.split ]
  %iter.sroa.3.019.us = phi ptr [ %_43.us, %bb10.bb7.loopexit_crit_edge.us ], [ %data.i.i, %bb15.lr.ph.split.split ]
  br label %bb11.us

bb11.us:                                          ; preds = %bb15.us, %bb11.us
  %iter1.sroa.8.017.us = phi i64 [ 0, %bb15.us ], [ %4, %bb11.us ]
  %_3.i.i.us = getelementptr inbounds nuw i32, ptr %iter.sroa.3.019.us, i64 %iter1.sroa.8.017.us
  %_3.i1.i.us = getelementptr inbounds nuw i32, ptr %_63, i64 %iter1.sroa.8.017.us
  %4 = add nuw i64 %iter1.sroa.8.017.us, 1
  %_64.us = load i32, ptr %_3.i1.i.us, align 4, !noundef !3
  %5 = load i32, ptr %_3.i.i.us, align 4, !noundef !3
  %6 = xor i32 %5, %_64.us
  store i32 %6, ptr %_3.i.i.us, align 4
  %exitcond.not = icmp eq i64 %4, %m
  br i1 %exitcond.not, label %bb10.bb7.loopexit_crit_edge.us, label %bb11.us

bb10.bb7.loopexit_crit_edge.us:                   ; preds = %bb11.us
  %_43.us = getelementptr inbounds nuw i32, ptr %iter.sroa.3.019.us, i64 %m
  %_44.us = sub nuw nsw i64 %iter.sroa.5.020.us, %m
  %_37.not.us = icmp ugt i64 %m, %_44.us
  br i1 %_37.not.us, label %bb1.loopexit, label %bb15.us

panic3:                                           ; preds = %bb13
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7f5f5f6189e4fc1f51d0af4b7f56ed4d) #7
  unreachable

bb15:                                             ; preds = %bb15.lr.ph.split.split, %bb15
  %iter.sroa.5.020 = phi i64 [ %_44, %bb15 ], [ %fst_len.i, %bb15.lr.ph.split.split ]
  %_44 = sub nuw nsw i64 %iter.sroa.5.020, %m
  %_37.not = icmp ugt i64 %m, %_44
  br i1 %_37.not, label %bb1.loopexit, label %bb15

panic4:                                           ; preds = %bb15.lr.ph
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_9cfd7e0f08f7fd0028d414acef0eba8e) #7
  unreachable

bb17:                                             ; preds = %bb15.lr.ph.split
; call core::slice::index::slice_index_fail
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef %_22.0, i64 noundef %_13.0, i64 noundef %_13.0, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_0677f132455b3245b4c503590e89dc0b) #7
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
  br i1 %_5.1.i.i, label %panic.i.i, label %_RNvXsF_NtNtCsgEmfK2I1SDS_4core4iter5rangejNtB5_4Step7forward.exit.i, !prof !5

panic.i.i:                                        ; preds = %bb10.i
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_8a7813f1a038cd71090e4a0dcbf8eae3) #7, !noalias !24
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_56de19c87a957a7d68918903c1093db8) #7
  unreachable

panic2:                                           ; preds = %bb2.i10
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_56de19c87a957a7d68918903c1093db8) #7
  unreachable

bb10:                                             ; preds = %bb2.i10
  %_24.0 = add i64 %_23.0, -1
  %_26 = icmp ult i64 %_24.0, %a.1
  br i1 %_26, label %bb11, label %panic4

bb11:                                             ; preds = %bb10
  %0 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_24.0
  %1 = load i32, ptr %0, align 4, !noundef !3
  %2 = xor i32 %1, %_17
  store i32 %2, ptr %0, align 4
  %_0.i.not.i = icmp eq i64 %spec.select, 0
  %or.cond23 = or i1 %_0.i3.i, %_0.i.not.i
  br i1 %or.cond23, label %bb1.loopexit, label %bb2.i10

panic4:                                           ; preds = %bb10
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_24.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_52af14bd48ee4290c8ded8cc6fee1252) #7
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
  %_9 = load i32, ptr %1, align 4, !noundef !3
  %_8 = zext i32 %_9 to i64
  %_13 = icmp samesign ugt i64 %a.1, %_8
  br i1 %_13, label %bb3, label %panic1

panic:                                            ; preds = %bb4
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %b.1, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_28b9f0048d5a9a82d3c32eee08aa87af) #7
  unreachable

bb3:                                              ; preds = %bb2
  %2 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_8
  %3 = load i32, ptr %2, align 4, !noundef !3
  %4 = xor i32 %3, 1
  store i32 %4, ptr %2, align 4
  %exitcond10.not = icmp eq i64 %0, %n
  br i1 %exitcond10.not, label %bb5, label %bb4

panic1:                                           ; preds = %bb2
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_8, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_799ae6b1066f4237380e1f9636346f24) #7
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_div_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_a2d5db795267cba9076545c705c074ea) #7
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_rem_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_acaa4f6c9494f65680cc1b464cd35e93) #7
  unreachable

bb3:                                              ; preds = %bb6
  %_13 = udiv i64 %iter.sroa.0.08, %p
  %_16 = icmp ult i64 %_13, %a.1
  br i1 %_16, label %bb5, label %panic3

panic1:                                           ; preds = %bb6, %bb6.us
  %.us-phi = phi i64 [ 0, %bb6.us ], [ %_9, %bb6 ]
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %.us-phi, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_e498f641bbeecfbe89be73b6be61fff0) #7
  unreachable

bb5:                                              ; preds = %bb3
  %1 = getelementptr inbounds nuw i32, ptr %b.0, i64 %_9
  %_8 = load i32, ptr %1, align 4, !noundef !3
  %2 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_13
  %3 = load i32, ptr %2, align 4, !noundef !3
  %4 = xor i32 %3, %_8
  store i32 %4, ptr %2, align 4
  %exitcond.not = icmp eq i64 %0, %n
  br i1 %exitcond.not, label %bb7, label %bb6

panic3:                                           ; preds = %bb3
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_13, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_cbce0af40b8d5dd17aaa16173cf1ebc9) #7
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
  %_16.us.us69.us = load i32, ptr %6, align 4, !noundef !3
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
  %_23.us.us78.us = load i32, ptr %8, align 4, !noundef !3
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_d6f201991e385bd2c6fbd84e24c78f38) #7
  unreachable

panic4:                                           ; preds = %bb11.us.us.us, %bb11.us53
  %.us-phi = phi i64 [ %_33.0.us51, %bb11.us53 ], [ %_33.0.us.us.us, %bb11.us.us.us ]
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %.us-phi, i64 noundef %c.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_3a477552d4afe96fa14c28e7bfc6c335) #7
  unreachable

panic5:                                           ; preds = %bb13.us.us
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_5619a339c71e0482b0afbc85dc1d97ee) #7
  unreachable

panic7:                                           ; preds = %bb5.us.us66.us, %bb5.us.us
  %umax = tail call i64 @llvm.umax.i64(i64 %a.1, i64 %indvars.iv)
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %umax, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_b89f98abe7f1b039af2ce7f5c6b130e9) #7
  unreachable

panic8:                                           ; preds = %bb6.us.us68.us, %bb6.us.us
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_a1bbf6466a41d5e4a8e62097d811b253) #7
  unreachable

panic9:                                           ; preds = %bb7.us.us71.us
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_a1bbf6466a41d5e4a8e62097d811b253) #7
  unreachable

panic10:                                          ; preds = %bb8.us.us75.us, %bb8.us.us
  %.us-phi35 = phi i64 [ %_26.0.us.us, %bb8.us.us ], [ %_27.0.us.us73.us, %bb8.us.us75.us ]
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %.us-phi35, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_bd59fa168c43f756ee6f9ea5f64cd461) #7
  unreachable
}

; Function Attrs: nonlazybind uwtable
define void @ragged(i64 noundef %_1, i64 noundef %m, i64 noundef %_3, ptr noalias noundef nonnull align 4 captures(none) %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1, ptr noalias noundef nonnull readonly align 4 captures(none) %b.0, i64 noundef range(i64 0, 2305843009213693952) %b.1) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %0 = icmp eq i64 %m, 0
  br i1 %0, label %bb11, label %bb1.preheader, !prof !5

bb1.preheader:                                    ; preds = %start
  %1 = icmp eq i64 %a.1, 0
  br i1 %1, label %bb5, label %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit.preheader"

"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit.preheader": ; preds = %bb1.preheader
  %_2.i16.not = icmp eq i64 %b.1, 0
  br label %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit"

bb11:                                             ; preds = %start
; call core::panicking::panic_fmt
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_a6e8913658d98d0dbd0444b57ddfd811, ptr noundef nonnull inttoptr (i64 55 to ptr), ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_8f25c6b05cd7203584deb88be6283a49) #7
  unreachable

bb1.loopexit:                                     ; preds = %bb8, %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit"
  %2 = icmp eq i64 %_17.i, 0
  br i1 %2, label %bb5, label %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit"

"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit": ; preds = %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit.preheader", %bb1.loopexit
  %iter.sroa.0.019 = phi ptr [ %_14.i, %bb1.loopexit ], [ %a.0, %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit.preheader" ]
  %iter.sroa.5.018 = phi i64 [ %_17.i, %bb1.loopexit ], [ %a.1, %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit.preheader" ]
  %_0.sroa.0.0.i.i = tail call noundef i64 @llvm.umin.i64(i64 %m, i64 %iter.sroa.5.018)
  %_14.i = getelementptr inbounds nuw i32, ptr %iter.sroa.0.019, i64 %_0.sroa.0.0.i.i
  %_17.i = sub nuw nsw i64 %iter.sroa.5.018, %_0.sroa.0.0.i.i
  %_0.sroa.0.0.i.i.i = tail call noundef i64 @llvm.umin.i64(i64 range(i64 0, 2305843009213693952) %b.1, i64 %_0.sroa.0.0.i.i)
  br i1 %_2.i16.not, label %bb1.loopexit, label %bb8

bb5:                                              ; preds = %bb1.loopexit, %bb1.preheader
  ret void

bb8:                                              ; preds = %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit", %bb8
  %iter1.sroa.8.017 = phi i64 [ %3, %bb8 ], [ 0, %"_ZN96_$LT$core..slice..iter..ChunksMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17h0c755c3328aa886aE.exit" ]
  %_3.i.i = getelementptr inbounds nuw i32, ptr %iter.sroa.0.019, i64 %iter1.sroa.8.017
  %_3.i1.i = getelementptr inbounds nuw i32, ptr %b.0, i64 %iter1.sroa.8.017
  %3 = add nuw nsw i64 %iter1.sroa.8.017, 1
  %_40 = load i32, ptr %_3.i1.i, align 4, !noundef !3
  %4 = load i32, ptr %_3.i.i, align 4, !noundef !3
  %5 = xor i32 %4, %_40
  store i32 %5, ptr %_3.i.i, align 4
  %exitcond.not = icmp eq i64 %3, %_0.sroa.0.0.i.i.i
  br i1 %exitcond.not, label %bb1.loopexit, label %bb8
}

; Function Attrs: nonlazybind uwtable
define void @skipping(i64 noundef %n, i64 noundef %m, i64 noundef %p, ptr noalias noundef nonnull align 4 %a.0, i64 noundef range(i64 0, 2305843009213693952) %a.1) unnamed_addr #0 {
start:
  %0 = icmp eq i64 %m, 0
  br i1 %0, label %bb2.i, label %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit", !prof !5

bb2.i:                                            ; preds = %start
; call core::panicking::panic_fmt
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_a6e8913658d98d0dbd0444b57ddfd811, ptr noundef nonnull inttoptr (i64 55 to ptr), ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_2ea1840a1bede08629ecaed82bde3fb4) #7, !noalias !27
  unreachable

"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit": ; preds = %start
  %1 = icmp eq i64 %n, 0
  %2 = icmp eq i64 %p, 0
  %or.cond = or i1 %1, %2
  br i1 %or.cond, label %bb5, label %bb9.preheader, !prof !31

bb9.preheader:                                    ; preds = %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit"
  %rem.i = urem i64 %a.1, %m
  %fst_len.i = sub nuw nsw i64 %a.1, %rem.i
  br label %bb9

bb9:                                              ; preds = %bb9.preheader, %bb8
  %iter.sroa.24.020 = phi i64 [ %3, %bb8 ], [ %n, %bb9.preheader ]
  %iter.sroa.21.019 = phi i64 [ 0, %bb8 ], [ %m, %bb9.preheader ]
  %_20.not18 = phi i1 [ true, %bb8 ], [ false, %bb9.preheader ]
  %iter.sroa.11.017 = phi i64 [ %iter.sroa.11.1, %bb8 ], [ %fst_len.i, %bb9.preheader ]
  %iter.sroa.4.016 = phi ptr [ %iter.sroa.4.1, %bb8 ], [ %a.0, %bb9.preheader ]
  %3 = add i64 %iter.sroa.24.020, -1
  br i1 %_20.not18, label %bb14, label %bb12, !prof !32

bb14:                                             ; preds = %bb9
  %_29.not = icmp ugt i64 %m, %iter.sroa.11.017
  br i1 %_29.not, label %bb5, label %bb4

bb12:                                             ; preds = %bb9
  %_6.i = icmp ult i64 %iter.sroa.21.019, %iter.sroa.11.017
  br i1 %_6.i, label %bb8.i, label %bb5, !prof !33

bb8.i:                                            ; preds = %bb12
  %_25.i = sub nuw nsw i64 %iter.sroa.11.017, %iter.sroa.21.019
  %_31.not.i = icmp ugt i64 %m, %_25.i
  br i1 %_31.not.i, label %bb5, label %"_ZN101_$LT$core..slice..iter..ChunksExactMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3nth17hb1d7a6a7ffc0ee20E.exit"

"_ZN101_$LT$core..slice..iter..ChunksExactMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3nth17hb1d7a6a7ffc0ee20E.exit": ; preds = %bb8.i
  %_23.i = getelementptr inbounds nuw i32, ptr %iter.sroa.4.016, i64 %iter.sroa.21.019
  br label %bb4

bb5:                                              ; preds = %bb8, %bb14, %bb8.i, %bb12, %"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE.exit"
  ret void

bb4:                                              ; preds = %bb14, %"_ZN101_$LT$core..slice..iter..ChunksExactMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3nth17hb1d7a6a7ffc0ee20E.exit"
  %iter.sroa.4.0.pn = phi ptr [ %_23.i, %"_ZN101_$LT$core..slice..iter..ChunksExactMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3nth17hb1d7a6a7ffc0ee20E.exit" ], [ %iter.sroa.4.016, %bb14 ]
  %iter.sroa.11.0.pn = phi i64 [ %_25.i, %"_ZN101_$LT$core..slice..iter..ChunksExactMut$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$3nth17hb1d7a6a7ffc0ee20E.exit" ], [ %iter.sroa.11.017, %bb14 ]
  %iter.sroa.11.1 = sub nuw i64 %iter.sroa.11.0.pn, %m
  %iter.sroa.4.1 = getelementptr inbounds nuw i32, ptr %iter.sroa.4.0.pn, i64 %m
  %4 = ptrtoint ptr %iter.sroa.4.1 to i64
  br label %bb17

bb17:                                             ; preds = %bb4, %bb7
  %iter1.sroa.13.015 = phi i64 [ %p, %bb4 ], [ %5, %bb7 ]
  %iter1.sroa.10.014 = phi i64 [ 1, %bb4 ], [ 0, %bb7 ]
  %_49.not13 = phi i1 [ false, %bb4 ], [ true, %bb7 ]
  %iter1.sroa.0.012 = phi ptr [ %iter.sroa.4.0.pn, %bb4 ], [ %iter1.sroa.0.1, %bb7 ]
  %5 = add i64 %iter1.sroa.13.015, -1
  br i1 %_49.not13, label %bb22, label %bb20, !prof !32

bb22:                                             ; preds = %bb17
  %_56 = icmp eq ptr %iter1.sroa.0.012, %iter.sroa.4.1
  br i1 %_56, label %bb8, label %bb7

bb20:                                             ; preds = %bb17
  %6 = ptrtoint ptr %iter1.sroa.0.012 to i64
  %7 = sub nuw i64 %4, %6
  %8 = lshr exact i64 %7, 2
  %_3.not.i.not = icmp samesign ult i64 %iter1.sroa.10.014, %8
  %_32.i = getelementptr inbounds nuw i32, ptr %iter1.sroa.0.012, i64 %iter1.sroa.10.014
  br i1 %_3.not.i.not, label %bb7, label %bb8

bb7:                                              ; preds = %bb22, %bb20
  %_16.sroa.0.0 = phi ptr [ %_32.i, %bb20 ], [ %iter1.sroa.0.012, %bb22 ]
  %iter1.sroa.0.1 = getelementptr inbounds nuw i8, ptr %_16.sroa.0.0, i64 4
  %9 = load i32, ptr %_16.sroa.0.0, align 4, !noundef !3
  %10 = xor i32 %9, 1
  store i32 %10, ptr %_16.sroa.0.0, align 4
  %11 = icmp eq i64 %5, 0
  br i1 %11, label %bb8, label %bb17

bb8:                                              ; preds = %bb20, %bb7, %bb22
  %12 = icmp eq i64 %3, 0
  br i1 %12, label %bb5, label %bb9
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_cda5b9e328f63236f13373615412b611) #7
  unreachable

bb4:                                              ; preds = %bb17
  %_17 = icmp ult i64 %_15.0, %a.1
  br i1 %_17, label %bb5, label %panic3

panic2:                                           ; preds = %bb17
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_cda5b9e328f63236f13373615412b611) #7
  unreachable

bb5:                                              ; preds = %bb4
  %4 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_15.0
  %_11 = load i32, ptr %4, align 4, !noundef !3
  %_10 = lshr i32 %_11, 1
  %5 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %iter1.sroa.0.032, i64 %n)
  %_20.1 = extractvalue { i64, i1 } %5, 1
  br i1 %_20.1, label %panic4, label %bb6

panic3:                                           ; preds = %bb4
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_15.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_39e87798a178b33a9b747e936657469b) #7
  unreachable

bb6:                                              ; preds = %bb5
  %_20.0 = extractvalue { i64, i1 } %5, 0
  %_21.0 = add i64 %_20.0, %iter.sroa.0.034
  %_21.1 = icmp ult i64 %_21.0, %_20.0
  br i1 %_21.1, label %panic5, label %bb7

panic4:                                           ; preds = %bb5
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_4698e3f4cb256c694cc6aaaff8f3bbff) #7
  unreachable

bb7:                                              ; preds = %bb6
  %_22 = icmp ult i64 %_21.0, %a.1
  br i1 %_22, label %bb9, label %panic6

panic5:                                           ; preds = %bb6
; call core::panicking::panic_const::panic_const_add_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_4698e3f4cb256c694cc6aaaff8f3bbff) #7
  unreachable

panic6:                                           ; preds = %bb7
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_21.0, i64 noundef %a.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_9f7cff46e14233c37647e2bbdf74adda) #7
  unreachable

bb9:                                              ; preds = %bb7
  %6 = getelementptr inbounds nuw i32, ptr %a.0, i64 %_21.0
  %7 = load i32, ptr %6, align 4, !noundef !3
  %8 = xor i32 %7, %_10
  store i32 %8, ptr %6, align 4
  %_26.0 = sub nuw i64 %iter1.sroa.0.032, %iter.sroa.0.034
  %9 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %_26.0, i64 %n)
  %_27.1 = extractvalue { i64, i1 } %9, 1
  br i1 %_27.1, label %panic8, label %bb11

panic8:                                           ; preds = %bb9
; call core::panicking::panic_const::panic_const_mul_overflow
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_3e2050cc026a19e16355057f6a51b661) #7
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
  tail call void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_3e2050cc026a19e16355057f6a51b661) #7
  unreachable

bb14:                                             ; preds = %bb13
  %11 = getelementptr inbounds nuw i32, ptr %b.0, i64 %_32.0
  %12 = load i32, ptr %11, align 4, !noundef !3
  %13 = xor i32 %12, 1
  store i32 %13, ptr %11, align 4
  %exitcond.not = icmp eq i64 %3, %n
  br i1 %exitcond.not, label %bb1.loopexit, label %bb17

panic12:                                          ; preds = %bb13
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_32.0, i64 noundef %b.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_95fd32b07fd1a402631385b93f76e3e4) #7
  unreachable
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #1

; core::panicking::panic_const::panic_const_add_overflow
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_add_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i8 -1, 2) i8 @llvm.ucmp.i8.i64(i64, i64) #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64) #3

; core::panicking::panic
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking5panic(ptr noalias noundef nonnull readonly align 1 captures(address, read_provenance), i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #4

; core::panicking::panic_fmt
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking9panic_fmt(ptr noundef nonnull, ptr noundef nonnull, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; core::panicking::panic_const::panic_const_rem_by_zero
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_rem_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #5

; core::panicking::panic_const::panic_const_mul_overflow
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const24panic_const_mul_overflow(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; core::slice::index::slice_index_fail
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core5slice5index16slice_index_fail(i64 noundef, i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; core::panicking::panic_const::panic_const_div_by_zero
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtNtCsgEmfK2I1SDS_4core9panicking11panic_const23panic_const_div_by_zero(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #6

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #2 = { cold noinline noreturn nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #5 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { noinline noreturn }
attributes #8 = { noreturn }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{}
!4 = !{!"branch_weights", i32 4001, i32 4000000}
!5 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!6 = !{!7, !9}
!7 = distinct !{!7, !8, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %_0"}
!8 = distinct !{!8, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE"}
!9 = distinct !{!9, !8, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %self.0"}
!10 = !{!11}
!11 = distinct !{!11, !12, !"_ZN4core4iter8adapters7step_by15StepBy$LT$I$GT$3new17hfe7f4f5172d28cffE: %_0"}
!12 = distinct !{!12, !"_ZN4core4iter8adapters7step_by15StepBy$LT$I$GT$3new17hfe7f4f5172d28cffE"}
!13 = !{!14}
!14 = distinct !{!14, !15, !"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E: %self"}
!15 = distinct !{!15, !"_ZN99_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..SpecFold$GT$9spec_fold17hc42ddda12a62d9f6E"}
!16 = !{!17, !19}
!17 = distinct !{!17, !18, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E: %pair"}
!18 = distinct !{!18, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E"}
!19 = distinct !{!19, !18, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$12split_at_mut17headfd55019bb6e83E: %self.0"}
!20 = !{!21, !23}
!21 = distinct !{!21, !22, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %_0"}
!22 = distinct !{!22, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE"}
!23 = distinct !{!23, !22, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %self.0"}
!24 = !{!25}
!25 = distinct !{!25, !26, !"_ZN4core4iter5range110_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..RangeInclusive$LT$A$GT$$GT$3nth17h5c6d605f75f3815cE: %self"}
!26 = distinct !{!26, !"_ZN4core4iter5range110_$LT$impl$u20$core..iter..traits..iterator..Iterator$u20$for$u20$core..ops..range..RangeInclusive$LT$A$GT$$GT$3nth17h5c6d605f75f3815cE"}
!27 = !{!28, !30}
!28 = distinct !{!28, !29, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %_0"}
!29 = distinct !{!29, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE"}
!30 = distinct !{!30, !29, !"_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$16chunks_exact_mut17h268863b3e1c2ea8aE: %self.0"}
!31 = !{!"branch_weights", i32 -1073205, i32 1073205}
!32 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!33 = !{!"branch_weights", i32 2000, i32 2002}
