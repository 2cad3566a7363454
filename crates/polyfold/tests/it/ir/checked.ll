; c[i*m + j] += a[k*m + j] with a bounds check on `c`, which the larger sizes fail midway, and a
; second way out, from n = 8, that has a result of its own.
define double @checked(i64 %n, i64 %m, ptr noalias %a, ptr noalias %c) {
entry:
  %has.rows = icmp sgt i64 %n, 0
  %has.columns = icmp sgt i64 %m, 0
  %runs = and i1 %has.rows, %has.columns
  br i1 %runs, label %row, label %done

row:
  %i = phi i64 [ 0, %entry ], [ %i.next, %row.end ]
  %start = mul i64 %i, %m
  br label %column

column:
  %j = phi i64 [ 0, %row ], [ %j.next, %column.end ]
  %at = add i64 %start, %j
  %fits = icmp ult i64 %at, 150
  br i1 %fits, label %load, label %panic

load:
  %target = getelementptr inbounds double, ptr %c, i64 %at
  %first = load double, ptr %target, align 8
  br label %sum

sum:
  %k = phi i64 [ 0, %load ], [ %k.next, %sum ]
  %s = phi double [ %first, %load ], [ %s.next, %sum ]
  %skip = mul i64 %k, %m
  %from = add i64 %skip, %j
  %source = getelementptr inbounds double, ptr %a, i64 %from
  %term = load double, ptr %source, align 8
  %s.next = fadd double %s, %term
  %k.next = add i64 %k, 1
  %sums = icmp ult i64 %k.next, %n
  br i1 %sums, label %sum, label %column.end

column.end:
  store double %s.next, ptr %target, align 8
  %j.next = add i64 %j, 1
  %columns = icmp ult i64 %j.next, %m
  br i1 %columns, label %column, label %row.test

row.test:
  %is.late = icmp eq i64 %i, 7
  br i1 %is.late, label %early, label %row.end

row.end:
  %i.next = add i64 %i, 1
  %rows = icmp ult i64 %i.next, %n
  br i1 %rows, label %row, label %done

early:
  %negated = fneg double %s.next
  ret double %negated

done:
  %result = phi double [ 0.0, %entry ], [ %s.next, %row.end ]
  ret double %result

panic:
  call void @out_of_bounds(i64 %at)
  unreachable
}

declare void @out_of_bounds(i64) cold noreturn
