define void @twice(i64 %n, ptr %A) {
entry:
  br label %first

first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %p = getelementptr i64, ptr %A, i64 %i
  store i64 %i, ptr %p
  %i.next = add i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %first, label %between

between:
  store volatile i8 0, ptr %A
  br label %second

second:
  %j = phi i64 [ 0, %between ], [ %j.next, %second ]
  %q = getelementptr i64, ptr %A, i64 %j
  store i64 %n, ptr %q
  %j.next = add i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %second, label %done

done:
  ret void
}
