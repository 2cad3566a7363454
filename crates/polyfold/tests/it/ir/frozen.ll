; Two statements use `%x`. Copies of it could differ where `%y` is poison.
define void @frozen(i64 %n, ptr noalias %Y, ptr noalias %A, ptr noalias %B) {
entry:
  br label %outer

outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %from = getelementptr double, ptr %Y, i64 %i
  %y = load double, ptr %from
  %x = freeze double %y
  %a = getelementptr double, ptr %A, i64 %i
  %twice = fadd double %x, %x
  store double %twice, ptr %a
  br label %inner

inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %b = getelementptr [8 x double], ptr %B, i64 %i, i64 %j
  store double %x, ptr %b
  %j.next = add i64 %j, 1
  %j.more = icmp slt i64 %j.next, 8
  br i1 %j.more, label %inner, label %latch

latch:
  %i.next = add i64 %i, 1
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %outer, label %done

done:
  ret void
}
