%pair = type { i32, double }

@table = constant [2 x i32] [i32 1, i32 2], align 4

define internal fastcc noundef i32 @"a b"(ptr noalias align 8 %p, <4 x float> %v, i32 %n) #0 personality ptr @rescue {
entry:
  %slot = alloca %pair, align 8
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 1, i32 1
  %x = load atomic volatile double, ptr %field acquire, align 8
  %y = fadd reassoc nsz double %x, 0x3FD5555555555555
  %w = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 3, i32 poison>
  %old = atomicrmw add ptr %slot, i32 %n seq_cst, align 4
  switch i32 %old, label %call [
    i32 -1, label %done
  ]

call:
  %got = invoke i32 (i32, ...) @log(i32 signext %n, double %y) [ "deopt"(i32 %n) ] to label %done unwind label %pad

pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught

done:
  %result = phi i32 [ 0, %entry ], [ %got, %call ]
  ret i32 %result, !note !0
}

declare i32 @rescue(...)
declare i32 @log(i32, ...)

attributes #0 = { nofree "target-cpu"="x86-64" }

!0 = !{!"text", i32 4}
