; The source of the copy moves by a product of counters, so the model knows only its array.
define void @unplaced_copy(i64 %n, i64 %m, ptr noalias %A, ptr noalias %B) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %square = mul nsw i64 %i, %i
  %from = getelementptr inbounds double, ptr %A, i64 %square
  %to = getelementptr inbounds double, ptr %B, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 24, i1 false)
  %own = getelementptr inbounds double, ptr %A, i64 %i
  %x = load double, ptr %own, align 8
  %y = fmul double %x, 0.5
  store double %y, ptr %own, align 8
  %i.next = add nsw i64 %i, 1
  %more = icmp slt i64 %i.next, %n
  br i1 %more, label %loop, label %done

done:
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
