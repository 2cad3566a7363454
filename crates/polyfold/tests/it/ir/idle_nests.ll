; A scalar passes through nests that are empty for some sizes. Its buffer is right only at the sizes
; that the guard admits.
target datalayout = "e-p:32:32-f64:32:64-n8:16:32-S128"
@flag = global i8 0
define float @nest(i64 %n, i64 %m, i64 %stride, ptr %sizes, float %x, ptr %A, i32 %A.len, ptr %B, i32 %B.len, ptr noalias %C, i32 %C.len) "target-features"="+avx,+avx2" {
entry:
  br label %loop1
loop1:
  %v3 = phi i64 [8, %entry], [%v7, %exit9]
  %v4 = phi float [%x, %entry], [%v11, %exit9]
  %v5 = phi float [2.0, %entry], [%v12, %exit9]
  %v6 = phi float [%x, %entry], [%v13, %exit9]
  %v7 = add nsw i64 %v3, -1
  br label %loop8
loop8:
  %v10 = phi i64 [0, %loop1], [%v16, %exit18]
  %v11 = phi float [%v4, %loop1], [%v52, %exit18]
  %v12 = phi float [%v5, %loop1], [%v53, %exit18]
  %v13 = phi float [%v6, %loop1], [%v54, %exit18]
  %v14 = icmp slt i64 %v10, %n
  br i1 %v14, label %body15, label %exit9
body15:
  %v16 = add nsw i64 %v10, 2
  %v19 = icmp slt i64 0, %v10
  br i1 %v19, label %loop17, label %exit18
loop17:
  %v20 = phi i64 [0, %body15], [%v24, %loop17]
  %v21 = phi float [%v11, %body15], [%v44, %loop17]
  %v22 = phi float [%v12, %body15], [%v43, %loop17]
  %v23 = phi float [%v13, %body15], [%v42, %loop17]
  %v24 = add nsw i64 %v20, 2
  %v25 = add nsw i64 %v10, 0
  %v26 = mul nsw i64 %v25, 40
  %v27 = add nsw i64 %v26, %v7
  %v28 = trunc i64 %v27 to i32
  %v29 = mul i32 %v28, 4
  %v30 = getelementptr i8, ptr %A, i32 %v29
  %v31 = load float, ptr %v30
  %v32 = trunc i64 %v7 to i32
  %v33 = trunc i64 %v10 to i32
  %v34 = getelementptr inbounds [40 x float], ptr %C, i32 %v32, i32 %v33
  %v35 = load float, ptr %v34
  %v36 = add nsw i64 %n, -1
  %v37 = sub nsw i64 %v36, %v7
  %v38 = mul nsw i64 %v7, %stride
  %v39 = add nsw i64 %v38, %v37
  %v40 = trunc i64 %v39 to i32
  %v41 = getelementptr inbounds float, ptr %B, i32 %v40
  %v42 = load float, ptr %v41
  %v43 = fadd float %v35, %v42
  %v44 = fadd float %v31, %v43
  %v45 = add nsw i64 %v10, 0
  %v46 = mul nsw i64 %v45, 40
  %v47 = add nsw i64 %v46, %v7
  %v48 = trunc i64 %v47 to i32
  %v49 = mul i32 %v48, 4
  %v50 = getelementptr i8, ptr %A, i32 %v49
  store float %v44, ptr %v50
  %v51 = icmp slt i64 %v24, %v10
  br i1 %v51, label %loop17, label %exit18
exit18:
  %v52 = phi float [%v11, %body15], [%v44, %loop17]
  %v53 = phi float [%v12, %body15], [%v43, %loop17]
  %v54 = phi float [%v13, %body15], [%v42, %loop17]
  br label %loop8
exit9:
  %v55 = icmp ne i64 %v7, 0
  br i1 %v55, label %loop1, label %exit2
exit2:
  %v56 = add nsw i64 %m, 1
  %v59 = icmp slt i64 0, %v56
  br i1 %v59, label %loop57, label %exit58
loop57:
  %v60 = phi i64 [0, %exit2], [%v64, %exit66]
  %v61 = phi float [%v11, %exit2], [%v134, %exit66]
  %v62 = phi float [%v12, %exit2], [%v135, %exit66]
  %v63 = phi float [%v13, %exit2], [%v136, %exit66]
  %v64 = add nsw i64 %v60, 3
  %v67 = icmp slt i64 0, %m
  br i1 %v67, label %loop65, label %exit66
loop65:
  %v68 = phi i64 [0, %loop57], [%v72, %exit75]
  %v69 = phi float [%v61, %loop57], [%v130, %exit75]
  %v70 = phi float [%v62, %loop57], [%v131, %exit75]
  %v71 = phi float [%v63, %loop57], [%v132, %exit75]
  %v72 = add nsw i64 %v68, 2
  %v73 = add nsw i64 %v68, 1
  %v76 = icmp slt i64 %v73, %v60
  br i1 %v76, label %loop74, label %exit75
loop74:
  %v77 = phi i64 [%v60, %loop65], [%v81, %loop74]
  %v78 = phi float [%v69, %loop65], [%v122, %loop74]
  %v79 = phi float [%v70, %loop65], [%v121, %loop74]
  %v80 = phi float [%v71, %loop65], [%v120, %loop74]
  %v81 = add nsw i64 %v77, -1
  %v82 = mul nsw i64 %v60, 2
  %v83 = mul nsw i64 %v82, %stride
  %v84 = add nsw i64 %v83, %v68
  %v85 = trunc i64 %v84 to i32
  %v86 = getelementptr inbounds float, ptr %B, i32 %v85
  %v87 = load float, ptr %v86
  %v88 = mul nsw i64 %v60, 40
  %v89 = add nsw i64 %v88, %v81
  %v90 = trunc i64 %v89 to i32
  %v91 = mul i32 %v90, 4
  %v92 = getelementptr i8, ptr %A, i32 %v91
  %v93 = load float, ptr %v92
  %v94 = trunc i64 %v68 to i32
  %v95 = trunc i64 %v81 to i32
  %v96 = getelementptr inbounds [40 x float], ptr %C, i32 %v94, i32 %v95
  %v97 = load float, ptr %v96
  %v98 = fadd float %v93, %v97
  %v99 = fadd float %v87, %v98
  %v100 = mul nsw i64 %v60, 2
  %v101 = mul nsw i64 %v100, %stride
  %v102 = add nsw i64 %v101, %v68
  %v103 = trunc i64 %v102 to i32
  %v104 = getelementptr inbounds float, ptr %B, i32 %v103
  store float %v99, ptr %v104
  %v105 = mul nsw i64 %v60, 40
  %v106 = add nsw i64 %v105, 0
  %v107 = trunc i64 %v106 to i32
  %v108 = mul i32 %v107, 4
  %v109 = getelementptr i8, ptr %A, i32 %v108
  %v110 = load float, ptr %v109
  %v111 = add nsw i64 %v68, 0
  %v112 = mul nsw i64 %v111, %stride
  %v113 = add nsw i64 %v112, %v81
  %v114 = trunc i64 %v113 to i32
  %v115 = getelementptr inbounds float, ptr %B, i32 %v114
  %v116 = load float, ptr %v115
  %v117 = trunc i64 %v60 to i32
  %v118 = trunc i64 %v68 to i32
  %v119 = getelementptr inbounds [40 x float], ptr %C, i32 %v117, i32 %v118
  %v120 = load float, ptr %v119
  %v121 = fadd float %v116, %v120
  %v122 = fadd float %v110, %v121
  %v123 = mul nsw i64 %v60, 40
  %v124 = add nsw i64 %v123, 0
  %v125 = trunc i64 %v124 to i32
  %v126 = mul i32 %v125, 4
  %v127 = getelementptr i8, ptr %A, i32 %v126
  store float %v122, ptr %v127
  %v128 = add nsw i64 %v68, 1
  %v129 = icmp sgt i64 %v81, %v128
  br i1 %v129, label %loop74, label %exit75
exit75:
  %v130 = phi float [%v69, %loop65], [%v122, %loop74]
  %v131 = phi float [%v70, %loop65], [%v121, %loop74]
  %v132 = phi float [%v71, %loop65], [%v120, %loop74]
  %v133 = icmp slt i64 %v72, %m
  br i1 %v133, label %loop65, label %exit66
exit66:
  %v134 = phi float [%v61, %loop57], [%v130, %exit75]
  %v135 = phi float [%v62, %loop57], [%v131, %exit75]
  %v136 = phi float [%v63, %loop57], [%v132, %exit75]
  %v137 = add nsw i64 %m, 1
  %v138 = icmp slt i64 %v64, %v137
  br i1 %v138, label %loop57, label %exit58
exit58:
  %v139 = phi float [%v11, %exit2], [%v134, %exit66]
  %v140 = phi float [%v12, %exit2], [%v135, %exit66]
  %v141 = phi float [%v13, %exit2], [%v136, %exit66]
  ret float 0.0
}
