; ModuleID = 'swaps.2ce8b02c64512b0a-cgu.0'
source_filename = "swaps.2ce8b02c64512b0a-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>" = type { [8 x i8] }

@alloc_487e5ba539ed26ba2c9edda7cca50a91 = private unnamed_addr constant [9 x i8] c"swaps.rs\00", align 1
@alloc_27ac0a69013221213d25a6c1b65729ed = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_487e5ba539ed26ba2c9edda7cca50a91, [16 x i8] c"\08\00\00\00\00\00\00\00\0F\00\00\00,\00\00\00" }>, align 8
@alloc_4691338a1f373d0403023c96c2b8d299 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_487e5ba539ed26ba2c9edda7cca50a91, [16 x i8] c"\08\00\00\00\00\00\00\00\0F\00\00\00M\00\00\00" }>, align 8
@alloc_7220891b38029b9aa01dda922bc9b009 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_487e5ba539ed26ba2c9edda7cca50a91, [16 x i8] c"\08\00\00\00\00\00\00\00\0F\00\00\00\11\00\00\00" }>, align 8

; Function Attrs: nonlazybind uwtable
define void @swapped(i64 noundef %steps, i64 noundef %height, i64 noundef %_3, ptr noalias noundef align 8 captures(none) dereferenceable(24) %a, ptr noalias noundef align 8 captures(none) dereferenceable(24) %b) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  %0 = getelementptr inbounds nuw i8, ptr %a, i64 16
  %width = load i64, ptr %0, align 8, !noundef !3
  %_3622.not = icmp eq i64 %steps, 0
  br i1 %_3622.not, label %bb8, label %bb7.lr.ph

bb7.lr.ph:                                        ; preds = %start
  %_3915 = icmp ugt i64 %height, 1
  %1 = getelementptr inbounds nuw i8, ptr %a, i64 8
  %2 = getelementptr inbounds nuw i8, ptr %b, i64 16
  %3 = getelementptr inbounds nuw i8, ptr %b, i64 8
  br i1 %_3915, label %bb7.lr.ph.split.us, label %bb7

bb7.lr.ph.split.us:                               ; preds = %bb7.lr.ph
  %_4513.not = icmp eq i64 %width, 0
  br i1 %_4513.not, label %bb7.us, label %bb7.us.us

bb7.us.us:                                        ; preds = %bb7.lr.ph.split.us, %bb1.loopexit.us.us
  %iter2.sroa.0.023.us.us = phi i64 [ %_37.us.us, %bb1.loopexit.us.us ], [ 0, %bb7.lr.ph.split.us ]
  %_37.us.us = add nuw i64 %iter2.sroa.0.023.us.us, 1
  %_15.us.us = load i64, ptr %0, align 8
  %_30.1.us.us = load i64, ptr %1, align 8
  %_31.0.us.us = load ptr, ptr %a, align 8, !nonnull !3, !align !4
  %_26.us.us = load i64, ptr %2, align 8
  %_34.1.us.us = load i64, ptr %3, align 8
  %_35.0.us.us = load ptr, ptr %b, align 8, !nonnull !3, !align !4
  br label %bb9.us.us.us

bb3.i.i.i.i.us.us:                                ; preds = %bb3.bb2.loopexit_crit_edge.us.us.us, %bb3.i.i.i.i.us.us
  %iter.sroa.0.02.i.i.i.i.us.us = phi i64 [ %_18.i.i.i.i.us.us, %bb3.i.i.i.i.us.us ], [ 0, %bb3.bb2.loopexit_crit_edge.us.us.us ]
  %_18.i.i.i.i.us.us = add nuw nsw i64 %iter.sroa.0.02.i.i.i.i.us.us, 1
  %_11.i.i.i.i.us.us = getelementptr inbounds nuw %"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>", ptr %a, i64 %iter.sroa.0.02.i.i.i.i.us.us
  %_13.i.i.i.i.us.us = getelementptr inbounds nuw %"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>", ptr %b, i64 %iter.sroa.0.02.i.i.i.i.us.us
  tail call void @llvm.experimental.noalias.scope.decl(metadata !5)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !8)
  %_3.sroa.0.0.copyload.i.i.i.i.i.us.us = load i64, ptr %_11.i.i.i.i.us.us, align 8, !alias.scope !5, !noalias !8
  %_4.sroa.0.0.copyload.i.i.i.i.i.us.us = load i64, ptr %_13.i.i.i.i.us.us, align 8, !alias.scope !8, !noalias !5
  store i64 %_4.sroa.0.0.copyload.i.i.i.i.i.us.us, ptr %_11.i.i.i.i.us.us, align 8, !alias.scope !5, !noalias !8
  store i64 %_3.sroa.0.0.copyload.i.i.i.i.i.us.us, ptr %_13.i.i.i.i.us.us, align 8, !alias.scope !8, !noalias !5
  %exitcond.not.i.i.i.i.us.us = icmp eq i64 %_18.i.i.i.i.us.us, 3
  br i1 %exitcond.not.i.i.i.i.us.us, label %bb1.loopexit.us.us, label %bb3.i.i.i.i.us.us

bb1.loopexit.us.us:                               ; preds = %bb3.i.i.i.i.us.us
  %exitcond55.not = icmp eq i64 %_37.us.us, %steps
  br i1 %exitcond55.not, label %bb8, label %bb7.us.us

bb9.us.us.us:                                     ; preds = %bb3.bb2.loopexit_crit_edge.us.us.us, %bb7.us.us
  %iter.sroa.0.016.us.us.us = phi i64 [ 1, %bb7.us.us ], [ %4, %bb3.bb2.loopexit_crit_edge.us.us.us ]
  %4 = add nuw i64 %iter.sroa.0.016.us.us.us, 1
  %_14.us.us.us = add i64 %iter.sroa.0.016.us.us.us, -1
  %_13.us.us.us = mul i64 %_15.us.us, %_14.us.us.us
  %_20.us.us.us = mul i64 %_15.us.us, %iter.sroa.0.016.us.us.us
  %_25.us.us.us = mul i64 %_26.us.us, %iter.sroa.0.016.us.us.us
  br label %bb12.us.us.us

bb12.us.us.us:                                    ; preds = %bb6.us.us.us, %bb9.us.us.us
  %iter1.sroa.0.014.us.us.us = phi i64 [ 0, %bb9.us.us.us ], [ %5, %bb6.us.us.us ]
  %5 = add nuw i64 %iter1.sroa.0.014.us.us.us, 1
  %_12.us.us.us = add nuw i64 %_13.us.us.us, %iter1.sroa.0.014.us.us.us
  %_17.us.us.us = icmp ult i64 %_12.us.us.us, %_30.1.us.us
  br i1 %_17.us.us.us, label %bb4.us.us.us, label %panic

bb4.us.us.us:                                     ; preds = %bb12.us.us.us
  %6 = getelementptr inbounds nuw i32, ptr %_31.0.us.us, i64 %_12.us.us.us
  %_11.us.us.us = load i32, ptr %6, align 4, !noundef !3
  %_19.us.us.us = add nuw i64 %_20.us.us.us, %iter1.sroa.0.014.us.us.us
  %_23.us.us.us = icmp ult i64 %_19.us.us.us, %_30.1.us.us
  br i1 %_23.us.us.us, label %bb5.us.us.us, label %panic3

bb5.us.us.us:                                     ; preds = %bb4.us.us.us
  %_24.us.us.us = add nuw i64 %_25.us.us.us, %iter1.sroa.0.014.us.us.us
  %_28.us.us.us = icmp ult i64 %_24.us.us.us, %_34.1.us.us
  br i1 %_28.us.us.us, label %bb6.us.us.us, label %panic4

bb6.us.us.us:                                     ; preds = %bb5.us.us.us
  %7 = getelementptr inbounds nuw i32, ptr %_31.0.us.us, i64 %_19.us.us.us
  %_18.us.us.us = load i32, ptr %7, align 4, !noundef !3
  %8 = getelementptr inbounds nuw i32, ptr %_35.0.us.us, i64 %_24.us.us.us
  %9 = xor i32 %_18.us.us.us, %_11.us.us.us
  store i32 %9, ptr %8, align 4
  %exitcond53.not = icmp eq i64 %5, %width
  br i1 %exitcond53.not, label %bb3.bb2.loopexit_crit_edge.us.us.us, label %bb12.us.us.us

bb3.bb2.loopexit_crit_edge.us.us.us:              ; preds = %bb6.us.us.us
  %exitcond54.not = icmp eq i64 %4, %height
  br i1 %exitcond54.not, label %bb3.i.i.i.i.us.us, label %bb9.us.us.us

bb7.us:                                           ; preds = %bb7.lr.ph.split.us, %bb1.loopexit.us
  %iter2.sroa.0.023.us = phi i64 [ %_37.us, %bb1.loopexit.us ], [ 0, %bb7.lr.ph.split.us ]
  br label %bb3.i.i.i.i.us

bb3.i.i.i.i.us:                                   ; preds = %bb7.us, %bb3.i.i.i.i.us
  %iter.sroa.0.02.i.i.i.i.us = phi i64 [ %_18.i.i.i.i.us, %bb3.i.i.i.i.us ], [ 0, %bb7.us ]
  %_18.i.i.i.i.us = add nuw nsw i64 %iter.sroa.0.02.i.i.i.i.us, 1
  %_11.i.i.i.i.us = getelementptr inbounds nuw %"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>", ptr %a, i64 %iter.sroa.0.02.i.i.i.i.us
  %_13.i.i.i.i.us = getelementptr inbounds nuw %"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>", ptr %b, i64 %iter.sroa.0.02.i.i.i.i.us
  tail call void @llvm.experimental.noalias.scope.decl(metadata !5)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !8)
  %_3.sroa.0.0.copyload.i.i.i.i.i.us = load i64, ptr %_11.i.i.i.i.us, align 8, !alias.scope !5, !noalias !8
  %_4.sroa.0.0.copyload.i.i.i.i.i.us = load i64, ptr %_13.i.i.i.i.us, align 8, !alias.scope !8, !noalias !5
  store i64 %_4.sroa.0.0.copyload.i.i.i.i.i.us, ptr %_11.i.i.i.i.us, align 8, !alias.scope !5, !noalias !8
  store i64 %_3.sroa.0.0.copyload.i.i.i.i.i.us, ptr %_13.i.i.i.i.us, align 8, !alias.scope !8, !noalias !5
  %exitcond.not.i.i.i.i.us = icmp eq i64 %_18.i.i.i.i.us, 3
  br i1 %exitcond.not.i.i.i.i.us, label %bb1.loopexit.us, label %bb3.i.i.i.i.us

bb1.loopexit.us:                                  ; preds = %bb3.i.i.i.i.us
  %_37.us = add nuw i64 %iter2.sroa.0.023.us, 1
  %exitcond56.not = icmp eq i64 %_37.us, %steps
  br i1 %exitcond56.not, label %bb8, label %bb7.us

bb1.loopexit:                                     ; preds = %bb3.i.i.i.i
  %_37 = add nuw i64 %iter2.sroa.0.023, 1
  %exitcond.not = icmp eq i64 %_37, %steps
  br i1 %exitcond.not, label %bb8, label %bb7

bb8:                                              ; preds = %bb1.loopexit, %bb1.loopexit.us.us, %bb1.loopexit.us, %start
  ret void

bb7:                                              ; preds = %bb7.lr.ph, %bb1.loopexit
  %iter2.sroa.0.023 = phi i64 [ %_37, %bb1.loopexit ], [ 0, %bb7.lr.ph ]
  br label %bb3.i.i.i.i

bb3.i.i.i.i:                                      ; preds = %bb7, %bb3.i.i.i.i
  %iter.sroa.0.02.i.i.i.i = phi i64 [ %_18.i.i.i.i, %bb3.i.i.i.i ], [ 0, %bb7 ]
  %_18.i.i.i.i = add nuw nsw i64 %iter.sroa.0.02.i.i.i.i, 1
  %_11.i.i.i.i = getelementptr inbounds nuw %"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>", ptr %a, i64 %iter.sroa.0.02.i.i.i.i
  %_13.i.i.i.i = getelementptr inbounds nuw %"core::mem::maybe_uninit::MaybeUninit<[u8; 8]>", ptr %b, i64 %iter.sroa.0.02.i.i.i.i
  tail call void @llvm.experimental.noalias.scope.decl(metadata !5)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !8)
  %_3.sroa.0.0.copyload.i.i.i.i.i = load i64, ptr %_11.i.i.i.i, align 8, !alias.scope !5, !noalias !8
  %_4.sroa.0.0.copyload.i.i.i.i.i = load i64, ptr %_13.i.i.i.i, align 8, !alias.scope !8, !noalias !5
  store i64 %_4.sroa.0.0.copyload.i.i.i.i.i, ptr %_11.i.i.i.i, align 8, !alias.scope !5, !noalias !8
  store i64 %_3.sroa.0.0.copyload.i.i.i.i.i, ptr %_13.i.i.i.i, align 8, !alias.scope !8, !noalias !5
  %exitcond.not.i.i.i.i = icmp eq i64 %_18.i.i.i.i, 3
  br i1 %exitcond.not.i.i.i.i, label %bb1.loopexit, label %bb3.i.i.i.i

panic:                                            ; preds = %bb12.us.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_12.us.us.us, i64 noundef %_30.1.us.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_27ac0a69013221213d25a6c1b65729ed) #4
  unreachable

panic3:                                           ; preds = %bb4.us.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_19.us.us.us, i64 noundef %_30.1.us.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_4691338a1f373d0403023c96c2b8d299) #4
  unreachable

panic4:                                           ; preds = %bb5.us.us.us
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_24.us.us.us, i64 noundef %_34.1.us.us, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7220891b38029b9aa01dda922bc9b009) #4
  unreachable
}

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #1

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #3

attributes #0 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #4 = { noinline noreturn }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{}
!4 = !{i64 4}
!5 = !{!6}
!6 = distinct !{!6, !7, !"_ZN4core3ptr10swap_chunk17hcb153fa39373d077E: %x"}
!7 = distinct !{!7, !"_ZN4core3ptr10swap_chunk17hcb153fa39373d077E"}
!8 = !{!9}
!9 = distinct !{!9, !7, !"_ZN4core3ptr10swap_chunk17hcb153fa39373d077E: %y"}
