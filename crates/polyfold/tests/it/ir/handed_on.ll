; One region of two nests computes `%step` between them, from a load that it does not hand on.
; The last nest is a region of its own, and moves by `%step`.
define i64 @handed_on(i64 %n, i64 %m, ptr noalias %A, ptr noalias %B, ptr noalias %C) {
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
  %byte = load i8, ptr %C
  %bits = lshr i8 %byte, 6
  %wide = zext i8 %bits to i64
  %step = add i64 %wide, 1
  br label %second

second:
  %j = phi i64 [ 0, %between ], [ %j.next, %second ]
  %sum = phi i64 [ 0, %between ], [ %sum.next, %second ]
  %q = getelementptr i64, ptr %A, i64 %j
  %term = load i64, ptr %q
  %sum.next = add i64 %sum, %term
  %j.next = add i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %second, label %apart

apart:
  %ignored = load volatile i8, ptr %B
  br label %third

third:
  %k = phi i64 [ 0, %apart ], [ %k.next, %third ]
  %at = phi i64 [ %step, %apart ], [ %at.next, %third ]
  %again = load i8, ptr %C
  %more = zext i8 %again to i64
  %value = add i64 %sum.next, %more
  %r = getelementptr i64, ptr %B, i64 %at
  store i64 %value, ptr %r
  %at.next = add i64 %at, %step
  %k.next = add i64 %k, 1
  %k.more = icmp slt i64 %k.next, %m
  br i1 %k.more, label %third, label %done

done:
  ret i64 %sum.next
}
